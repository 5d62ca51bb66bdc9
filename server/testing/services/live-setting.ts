import { afterAll, beforeEach, vi } from "vitest";
import { testDatabase } from "@/server/testing/database";
import { deleteHome, scratchHome } from "@/server/testing/scratch-home";
import { startMockServices } from "./mock-services";

/** A Tuesday morning in New York. */
export const TODAY = "2026-03-10";

/** A database and the mock services for a test file. Each test starts at 11:00 on `TODAY`, and the clock runs on from there. */
export async function liveSetting() {
  const [mocks, database, home] = [await startMockServices(), await testDatabase(), scratchHome()];
  vi.stubEnv("COUNTERSIGN_CONNECTOR_URL", mocks.url);
  const realNow = Date.now;
  let offsetMs = 0;
  Date.now = () => realNow() + offsetMs;
  const passTime = (ms: number) => {
    offsetMs += ms;
  };
  vi.stubEnv("COUNTERSIGN_HOME", home);
  beforeEach(() => {
    mocks.reset();
    passTime(Date.parse(`${TODAY}T15:00Z`) - Date.now());
  });
  afterAll(async () => {
    Date.now = realNow;
    mocks.stop();
    await database.drop();
    deleteHome(home);
  });
  return { mocks, db: database.db, passTime };
}
