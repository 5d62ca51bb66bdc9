// How throughput grows from one worker process to two, and how soon an idle worker starts a job.
// npm run bench -- workers
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { eq, isNull } from "drizzle-orm";
import { median, quantile } from "simple-statistics";
import { z } from "zod";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { jobs } from "@/db/schema/jobs";
import { ANY_DESK } from "@/server/mesh/ids";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { untilCommitted } from "@/server/orchestrator/changes";
import { firstDeskConfig } from "@/server/orchestrator/first-desk";
import { claimDesk } from "@/server/orchestrator/hold-desk";
import { jobRow, startJob } from "@/server/orchestrator/jobs/jobs";
import { openModelPort } from "@/server/orchestrator/jobs/model-port";
import { verifyJob } from "@/server/orchestrator/jobs/verify-job";
import { simulatedBacktestConfig, startBacktest } from "@/server/orchestrator/manage/backtests";
import { simulatedBacktestRequest } from "@/server/orchestrator/manage/requests";
import { createDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { projectRoot } from "@/server/platform/project-root";
import { rest } from "@/server/platform/waiting";
import { modelServer } from "@/server/testing/model-server";
import { withScratchHome } from "./support/scratch";

const BACKTESTS = 4;
const BACKTEST = { cash: "100000", escalations: "approve", symbols: 12, years: 2, edge: 1 };
const CALLS = 768;
const CALLS_WAITING = 384;
const SLOW_CALL_MS = 3_000;
const STARTS = 20;
const PATIENCE_MS = 600_000;
const HOST = { id: "host", clearance: "restricted" } as const;
const NEVER = new AbortController().signal;

/** On Linux each gets a core of its own, in place of a machine. Left alone, one worker's two threads would use both. */
async function withWorkers<T>(count: number, work: () => Promise<T>): Promise<T> {
  const command = [process.execPath, join(projectRoot(), "dist", "countersign.js"), "worker"];
  const workers = Array.from({ length: count }, (_, core) => {
    const [program = "", ...args] = process.platform === "linux" ? ["taskset", "-c", `${core}`, ...command] : command;
    return spawn(program, args, { stdio: ["ignore", "pipe", "inherit"] });
  });
  const exits = workers.map((worker) => once(worker, "exit"));
  try {
    const died = Promise.race(exits).then(() => Promise.reject(new Error("A worker ended early.")));
    return await Promise.race([died, Promise.all(workers.map(({ stdout }) => once(stdout, "data"))).then(work)]);
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(exits);
  }
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function untilAllDone(db: Database): Promise<void> {
  await untilCommitted(db, ANY_DESK, async () => (await db.$count(jobs, isNull(jobs.endedAt))) === 0, PATIENCE_MS);
  const [failed] = await db.select().from(jobs).where(eq(jobs.state, "failed"));
  if (failed) throw new Error(`A job failed. ${failed.error}`);
}

async function runBacktests(db: Database): Promise<void> {
  for (let seed = 1; seed <= BACKTESTS; seed++)
    await startBacktest(db, HOST, {
      config: simulatedBacktestConfig(simulatedBacktestRequest.parse({ ...BACKTEST, seed })),
    });
  await untilAllDone(db);
}

/** From before the job's transaction until a console hears that it runs. */
async function timeJobStart(db: Database): Promise<number> {
  const seconds = await secondsOf(async () => {
    const id = await startJob(db, verifyJob, { log: INSTALL_LOG }, { by: HOST });
    await untilCommitted(db, ANY_DESK, async () => (await jobRow(db, id)).state !== "queued", PATIENCE_MS);
  });
  await untilAllDone(db);
  return seconds * 1000;
}

await withScratchHome(async (home, url) => {
  const model = { delayMs: 0, heardAt: 0 };
  const server = await modelServer(async () => {
    model.heardAt = performance.now();
    await rest(model.delayMs);
    return { isFine: true };
  });
  Object.assign(process.env, {
    COUNTERSIGN_HOME: home,
    DATABASE_URL: url,
    COUNTERSIGN_LOG_LEVEL: "error",
    ...server.env(),
  });
  const db = await openDatabase(url);
  // This process holds the only paper desk, so the workers have none to run.
  const desk = required(await createDesk(db, { name: "caller", kind: "paper", config: firstDeskConfig() }), "desk");
  const { session } = required(await claimDesk(db, desk), "claim");
  const port = required(openModelPort(db, desk.id, NEVER), "model");

  let decision = 0;
  async function callModel(): Promise<void> {
    const inquiry = { system: "Answer.", task: "Is it fine?", schema: z.object({ isFine: z.boolean() }) };
    const answer = await port.consult("bench", inquiry, { decision: ++decision, key: "call", signal: NEVER });
    if ("error" in answer) throw new Error(answer.error);
  }
  async function makeCalls(): Promise<void> {
    const last = decision + CALLS;
    await Promise.all(
      Array.from({ length: CALLS_WAITING }, async () => {
        while (decision < last) await callModel();
      }),
    );
  }
  async function timeCallStart(): Promise<number> {
    const started = performance.now();
    await callModel();
    return model.heardAt - started;
  }

  const measure = (workers: number): Promise<[backtestsAMinute: number, callsASecond: number]> =>
    withWorkers(workers, async () => {
      const backtests = await secondsOf(() => runBacktests(db));
      return [(BACKTESTS * 60) / backtests, CALLS / (await secondsOf(makeCalls))];
    });
  model.delayMs = SLOW_CALL_MS;
  const [one, two] = [await measure(1), await measure(2)];
  if (server.heard.length !== 2 * CALLS) throw new Error(`${2 * CALLS} calls were made ${server.heard.length} times.`);

  model.delayMs = 0;
  const starts = { "a job is marked as running": [] as number[], "a call reaches the model": [] as number[] };
  await withWorkers(1, async () => {
    await callModel();
    for (let count = 0; count < STARTS; count++) {
      starts["a job is marked as running"].push(await timeJobStart(db));
      await rest(100);
      starts["a call reaches the model"].push(await timeCallStart());
    }
  });
  await session.end();
  server.close();
  await closeDatabase(db);

  const growth = (at: 0 | 1): object => ({
    "one worker": round(one[at], 1),
    "two workers": round(two[at], 1),
    ratio: round(two[at] / one[at], 2),
  });
  console.table({ "backtests a minute": growth(0), [`calls of ${SLOW_CALL_MS} ms, a second`]: growth(1) });
  console.log("From queueing, in ms, until:");
  const spread = (times: number[]): object => ({
    median: round(median(times), 1),
    p95: round(quantile(times, 0.95), 1),
  });
  console.table(Object.fromEntries(Object.entries(starts).map(([name, times]) => [name, spread(times)])));
});
