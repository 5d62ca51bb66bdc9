import { deleteHome, removeHome, scratchHome } from "./scratch-home";

/**
 * Gives the run a home of its own, so that no test touches the user's data or another run's.
 * Its cluster starts with the first `testDatabase()`, which spares runs of pure tests the wait.
 */
export default function setup() {
  const home = scratchHome();
  process.env.COUNTERSIGN_HOME = home;
  process.env.COUNTERSIGN_TEST_CLUSTER = home;
  delete process.env.DATABASE_URL;
  delete process.env.COUNTERSIGN_MODEL;

  // An interrupted run skips the teardown.
  const abandon = () => deleteHome(home);
  process.once("exit", abandon);
  return async () => {
    await removeHome(home);
    process.off("exit", abandon);
  };
}
