// What a desk that has traded for a year, and is now paused, costs its worker.
// npm run bench -- idle-desks
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { closeDatabase, openDatabase } from "@/db/connect";
import { simulatedDeskConfig } from "@/server/orchestrator/first-desk";
import { enqueue, sendCommand } from "@/server/orchestrator/inbox";
import { createDesk, listDesks } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { SESSION_PREFIX } from "@/server/platform/process-name";
import { startCli } from "@/server/testing/cli";
import { withScratchHome } from "./support/scratch";

const [FEW, MANY] = [1, 11];
/** Longer than a pool keeps a connection that it does not use. */
const SETTLE_MS = 35_000;
const WATCH_SECONDS = 20;
const PAUSE = { do: "set-clock", paused: true, by: "host" } as const;

await withScratchHome(async (home, url) => {
  const db = await openDatabase(url);
  const sql = db.$client;
  const transactions = async (): Promise<number> =>
    Number((await sql`select xact_commit from pg_stat_database where datname = current_database()`)[0]?.xact_commit);

  /** Runs `work` beside a new worker, once every desk has caught up. */
  async function withWorker<T>(work: (pid: number, openSeconds: number) => Promise<T>): Promise<T> {
    const started = performance.now();
    const { child, done } = startCli(["worker"], { env: { COUNTERSIGN_HOME: home, DATABASE_URL: url } });
    const lastWeek = new Date(Date.now() - 5 * 86_400_000).toISOString();
    while ((await listDesks(db)).some(({ summary }) => (summary?.date ?? "") < lastWeek)) await sleep(250);
    for (const desk of await listDesks(db)) await sendCommand(db, desk, PAUSE);
    const result = await work(required(child.pid, "worker"), (performance.now() - started) / 1000);
    child.kill();
    await done;
    return result;
  }

  async function measure(desks: number): Promise<Record<string, number>> {
    for (let seed = (await listDesks(db)).length; seed < desks; seed++) {
      await db.transaction(async (tx) => {
        const config = simulatedDeskConfig(Date.now(), { seed });
        await enqueue(tx, required(await createDesk(tx, { name: `d${seed}`, kind: "paper", config }), "desk"), PAUSE);
      });
    }
    await withWorker(async () => {});
    return withWorker(async (pid, openSeconds) => {
      await sleep(SETTLE_MS);
      const before = await transactions();
      await sleep(WATCH_SECONDS * 1000);
      return {
        "seconds to open": openSeconds,
        "queries a second": ((await transactions()) - before) / WATCH_SECONDS,
        connections: (await sql`select from pg_stat_activity where starts_with(application_name, ${SESSION_PREFIX})`)
          .count,
        MB: Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024,
      };
    });
  }

  const [few, many] = [await measure(FEW), await measure(MANY)];
  await closeDatabase(db);
  const rows = Object.entries(few).map(([name, first]) => {
    const each = (Number(many[name]) - first) / (MANY - FEW);
    return [name, { "a worker with one desk": round(first, 1), "each further desk": round(each, 2) }];
  });
  console.table(Object.fromEntries(rows));
});
