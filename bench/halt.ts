// Times a halt's commit on an idle database, and again while a backtest runs flat out in another process.
// npm run bench -- halt
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { max, median, quantile } from "simple-statistics";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { type Imposition, impose } from "@/server/orchestrator/halts";
import { findDesk } from "@/server/orchestrator/registry";
import { round } from "@/server/platform/numbers";
import { runCli, startCli } from "@/server/testing/cli";
import { withScratchHome } from "./support/scratch";

const HALTS = 100;
const GOAL_MS = 200;
const DESK = "busy";

async function timeHalt(db: Database, scope: Partial<Imposition>): Promise<number> {
  const started = performance.now();
  await impose(db, { mode: "halt", by: "host", ...scope });
  return round(performance.now() - started, 1);
}

/** Each names a symbol that the desk does not trade, so that it takes the same path and the backtest goes on. */
async function timeHalts(db: Database, prefix: string): Promise<{ medianMs: number; p95Ms: number; worstMs: number }> {
  const times: number[] = [];
  for (let index = 0; index < HALTS; index++, await sleep(40))
    times.push(await timeHalt(db, { symbol: `${prefix}${index}` }));
  return { medianMs: round(median(times), 1), p95Ms: round(quantile(times, 0.95), 1), worstMs: max(times) };
}

await withScratchHome(async (home, url) => {
  const env = { COUNTERSIGN_HOME: home, DATABASE_URL: url };
  Object.assign(process.env, env);
  const data = join(home, "market");
  await runCli(["market", "generate", "--out", data, "--symbols", "30", "--years", "12", "--seed", "1"], { env });
  const db = await openDatabase(url);
  const progress = async (): Promise<number> => (await findDesk(db, DESK))?.lastSeq ?? 0;

  const backtest = startCli(["backtest", "--data", data, "--name", DESK], { env });
  while ((await progress()) < 20_000 && backtest.child.exitCode === null) await sleep(100);
  const before = await progress();
  const busy = await timeHalts(db, "BUSY");
  const events = (await progress()) - before;
  if (backtest.child.exitCode !== null) throw new Error(`The backtest ended too soon. ${backtest.output.stderr}`);
  const wholeMs = await timeHalt(db, {});
  await backtest.done;
  const idle = await timeHalts(db, "IDLE");
  await closeDatabase(db);

  console.table({ idle, "beside a backtest": busy });
  console.log(`The backtest committed ${events} events meanwhile. Halting everything then took ${wholeMs} ms.`);
  console.log(`Beside a backtest, the median halt takes ${(busy.medianMs / idle.medianMs).toFixed(1)} times as long.`);
  if (Math.max(busy.worstMs, wholeMs) > GOAL_MS) process.exitCode = 1;
});
