import type { Database, Transaction } from "@/db/client";
import { createNumberedBacktest, type NewBacktest } from "@/server/orchestrator/backtest";
import { type DeskConfig, deskConfigSchema } from "@/server/orchestrator/config";
import { backtestJob } from "@/server/orchestrator/jobs/backtest-job";
import { latestJob, type Starter, startJob } from "@/server/orchestrator/jobs/jobs";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { TRADING_DAYS_A_YEAR } from "@/server/trading/market/rows";
import { auditCreation, createNamedDesk } from "./create";
import { changeDesk, desksWithWriter } from "./open-desk";
import type { FolderBacktestRequest, SimulatedBacktestRequest } from "./requests";

/** Fixed, so that a seed gives the same market whenever it is run. The two years before are history for the analysts. */
const SIMULATION = { start: "2013-01-01", from: "2015-01-01", yearsOfHistory: 2 };

export function backtestConfig(
  { cash, seed, faults, escalations, template }: SimulatedBacktestRequest | FolderBacktestRequest,
  period: Pick<DeskConfig, "feed" | "from" | "to">,
): DeskConfig {
  return deskConfigSchema.parse({
    ...period,
    template,
    startCash: cash,
    seed,
    faults,
    standIn: { escalations, until: null },
  });
}

export function simulatedBacktestConfig(request: SimulatedBacktestRequest): DeskConfig {
  const { symbols, years, seed, edge } = request;
  const { start, from, yearsOfHistory } = SIMULATION;
  const days = (years + yearsOfHistory) * TRADING_DAYS_A_YEAR;
  return backtestConfig(request, { feed: { kind: "simulated", symbols, start, days, seed, edge }, from, to: null });
}

/** Creates a backtest's desk, audits that, and queues its job, all in one transaction. `policy` replaces the published rules. */
export function startBacktest(
  db: Database | Transaction,
  by: Starter,
  wanted: NewBacktest,
): Promise<{ desk: string; job: string }> {
  const { name } = wanted;
  return db.transaction(async (tx) => {
    const desk = await (name === undefined
      ? createNumberedBacktest(tx, wanted)
      : createNamedDesk(tx, { ...wanted, name, kind: "backtest" }));
    await auditCreation(tx, by.id, desk);
    return { desk: desk.name, job: await queueRun(tx, by, desk) };
  });
}

function queueRun(tx: Transaction, by: Starter, { name }: DeskRecord): Promise<string> {
  return startJob(tx, backtestJob, { desk: name }, { by, subject: name });
}

/** As a job, or from the command line. */
export async function isBacktestRunning(tx: Transaction, { id, name }: DeskRecord): Promise<boolean> {
  const job = await latestJob(tx, backtestJob, name, "public");
  return job?.endedAt === null || (await desksWithWriter(tx)).has(id);
}

/** Takes a stopped backtest on from its last commit, and returns the job's id. */
export function resumeBacktest(db: Database, by: Starter, name: string): Promise<string> {
  return changeDesk(db, name, async (tx, desk) => {
    if (desk.kind !== "backtest") throw new CountersignError("invalid", `${name} is a paper desk, not a backtest.`);
    if (desk.summary?.finished) throw new CountersignError("conflict", `${name} has already run to its end.`);
    if (await isBacktestRunning(tx, desk)) throw new CountersignError("conflict", `${name} is already running.`);
    return queueRun(tx, by, desk);
  });
}
