import { test as base, expect } from "@playwright/test";
import { startCluster, stopCluster } from "@/db/local/cluster";
import { backtestReport } from "@/server/orchestrator/backtest-report";
import { heldLocks, writersIn } from "@/server/orchestrator/placement/roster";
import { required } from "@/server/platform/errors";
import { outcomeOf } from "@/server/testing/backtest";
import { runCli } from "@/server/testing/cli";
import { deleteHome, scratchHome } from "@/server/testing/scratch-home";
import { signIn } from "./support/fixtures";
import { apiOf, type Install, openInstall, TAKEOVER } from "./support/install";
import { visit } from "./support/screens";

const BACKTEST = { symbols: 6, years: 1, edge: 1, seed: 3, cash: "100000", escalations: "approve" } as const;

const test = base.extend<{ install: Install }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  install: async ({}, use) => {
    const install = await openInstall(scratchHome(), ["one", "two", "three"], { isRemote: true });
    await use(install);
    await install.close();
  },
});

test("two consoles and three workers lose nothing to a kill, a freeze and a restart", async ({ install, page }) => {
  test.setTimeout(300_000);
  const { sql, start, gate, writers, expectTrading } = install;
  const startConsole = () => start("serve", "--port", "0", "--no-worker");
  const [east, west, person] = await Promise.all([startConsole(), startConsole(), install.addOperator()]);
  await signIn(page.request, east.url, person);
  const [eastApi, westApi] = [await apiOf(page.request, east.url), await apiOf(page.request, west.url)];
  const stateOf = async (id: string) => (await eastApi.jobs.get.query({ id })).state;

  await test.step("a session of one console holds on the other, which says that no worker runs", async () => {
    await visit(page, west.url);
    await expect(page.getByText("No worker is running")).toBeVisible();
    await expect(page.getByText("All is well")).toBeHidden();
  });

  const workers = await Promise.all([start("worker"), start("worker"), start("worker")]);
  const named = (name: string) =>
    required(
      workers.find((worker) => worker.name === name),
      name,
    );

  await test.step("each worker takes one desk, and one with other keys does not start", async () => {
    await expect.poll(async () => (await writers()).sort(), TAKEOVER).toEqual(workers.map(({ name }) => name).sort());
    await expect(page.getByText("No worker is running")).toBeHidden();
    const home = scratchHome();
    const stranger = await runCli(["worker"], { env: { COUNTERSIGN_HOME: home, DATABASE_URL: install.url } });
    deleteHome(home);
    expect(stranger).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("keys are not in") });
  });

  const calm = await eastApi.manageDesks.backtestSimulation.mutate({ ...BACKTEST, name: "calm" });
  await expect.poll(() => stateOf(calm.job), TAKEOVER).toBe("done");
  const events = await install.committed("calm");
  const gateAt = (share: number) => gate("rough", Math.round(share * events));
  const [first, second, third] = [await gateAt(0.2), await gateAt(0.5), await gateAt(0.8)];
  const rough = await westApi.manageDesks.backtestSimulation.mutate({ ...BACKTEST, name: "rough" });

  /** Until the three paper desks and the backtest are all held again. */
  const takeover = (from?: string) =>
    test.step("takeover", () =>
      expect(async () => {
        const holders = [...writersIn(await heldLocks(install.db)).values()];
        expect(holders.filter((name) => name !== from)).toHaveLength(4);
      }).toPass(TAKEOVER));

  const killed = named(await first.reached());
  await test.step("a worker is killed in the middle of a job's commit", async () => {
    killed.child.kill("SIGKILL");
    await first.open();
    await takeover(killed.name);
    expect(await second.reached()).not.toBe(killed.name);
    await expectTrading();
  });

  const frozen = named(await second.reached());
  const westHalt = await test.step("a worker freezes in a commit, and a console while it holds the install's log", () =>
    sql.begin(async (tx) => {
      await tx`select from audit_logs where name = '_install' for update`;
      const halting = westApi.halts.impose.mutate({ mode: "halt", desk: "two" }).catch(() => "failed");
      const blocked = () => tx`select from pg_locks where locktype = 'transactionid' and not granted`;
      await expect.poll(async () => (await blocked()).count, TAKEOVER).toBe(1);
      for (const { child } of [frozen, west]) child.kill("SIGSTOP");
      await second.open();
      return { halting };
    }));

  await test.step("the others take over", async () => {
    const halt = eastApi.halts.impose.mutate({ mode: "halt", desk: "one", reason: "Sent from the east" });
    await takeover(frozen.name);
    expect(await third.reached()).not.toBe(frozen.name);
    await Promise.all([halt, expectTrading()]);
  });

  await test.step("both return and rejoin, and what they had in hand counts for nothing", async () => {
    for (const { child } of [frozen, west]) child.kill("SIGCONT");
    expect(await westHalt.halting).toBe("failed");
    await expect.poll(writers, TAKEOVER).toContain(frozen.name);
    await expect(page.getByRole("region", { name: "Halts in force" })).toContainText("Sent from the east");
  });

  await test.step("Postgres restarts in the middle of a commit", async () => {
    await stopCluster(install.home);
    await startCluster(install.home);
    await test.step("takeover", expectTrading);
    await expect(async () => expect(await stateOf(rough.job)).toBe("done")).toPass(TAKEOVER);
  });

  await test.step("on SIGTERM a worker finishes the commit in hand, and hands its desks on", async () => {
    const held = await gate("three", (await install.committed("three")) + 1);
    const leaving = named(await held.reached());
    const before = await install.committed("three");
    leaving.child.kill("SIGTERM");
    await install.expectStopping(leaving.name);
    await held.open();
    expect((await leaving.done).status).toBe(0);
    expect(await install.committed("three")).toBeGreaterThan(before);
    await expectTrading();
  });

  await test.step("nothing was lost or done twice", async () => {
    const outcome = async (name: string) => outcomeOf({ ...(await backtestReport(install.db, name)), seconds: 0 });
    expect((await outcome("calm")).fills).not.toEqual([]);
    expect(await outcome("rough")).toEqual(await outcome("calm"));
    const halts = await sql`
      select name from events join event_shapes on (event_shapes.desk, code) = (events.desk, shape)
      join desks on id = events.desk where type = 'control.imposed' and source = 'people'`;
    expect([...halts]).toEqual([{ name: "one" }]);
    await install.expectWhole();
  });
});
