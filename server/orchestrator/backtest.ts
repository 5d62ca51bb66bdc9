import { eq } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { deskWideControls } from "@/server/governance/controls/controls";
import { CountersignError } from "@/server/platform/errors";
import { canonicalJson } from "@/server/platform/hash";
import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import type { DeskConfig } from "./config";
import type { Desk } from "./desk";
import { type HoldOptions, holdDesk } from "./hold-desk";
import { createDesk, type DeskRecord, deskNamed, listDesks, type NewDesk } from "./registry";

/** Less often than on a paper desk: nobody waits on a restart, and a snapshot costs as much as 2,000 events. */
const SNAPSHOT_EVERY = 200_000;
const OUTAGE_PATIENCE_MS = 60_000;

function tradingDays({ from, to }: Pick<DeskConfig, "from" | "to">, market: Market): Day[] {
  return market.sessions.filter((day) => day >= (from ?? day) && day <= (to ?? day));
}

export function assertRunnable(config: DeskConfig, market: Market): void {
  if (market.symbols.length === 0)
    throw new CountersignError("invalid", "The data has no instrument to trade besides the benchmark.");
  if (tradingDays(config, market).length > 0) return;
  const range = `${market.sessions[0]} to ${market.sessions.at(-1)}`;
  throw new CountersignError("invalid", `No trading day lies in the period asked for. The data runs from ${range}.`);
}

/** What must not differ for a run to continue another. It may end later, and its folder may have moved. */
function differences(stored: DeskConfig, wanted: DeskConfig): string[] {
  const comparable = ({
    feed,
    to: _,
    standIn,
    addedPolicy,
    template,
    ...rest
  }: DeskConfig): Record<string, unknown> => ({
    ...rest,
    data: feed.kind === "folder" ? feed.fingerprint : feed,
    escalations: standIn,
    policy: addedPolicy,
    desk: template,
  });
  const before = comparable(stored);
  return Object.entries(comparable(wanted))
    .filter(([key, value]) => canonicalJson(value) !== canonicalJson(before[key]))
    .map(([key]) => key);
}

async function continueBacktest(db: Database, name: string, config: DeskConfig): Promise<DeskRecord> {
  const desk = await deskNamed(db, name);
  if (desk.kind !== "backtest")
    throw new CountersignError("invalid", `${name} is a paper desk, not a backtest. Choose another name.`);
  if (desk.archivedAt) throw new CountersignError("invalid", `${name} is archived. Choose another name.`);
  const differing = differences(desk.config, config);
  if (differing.length > 0) {
    throw new CountersignError(
      "invalid",
      `${name} was begun with other settings (${differing.join(", ")}). Repeat them, or choose another name.`,
    );
  }
  const reached = desk.summary?.date ?? "";
  if (config.to && config.to < reached)
    throw new CountersignError("invalid", `${name} has already run to ${reached}. Choose another name.`);
  await db.update(desks).set({ config }).where(eq(desks.id, desk.id));
  return { ...desk, config };
}

export type NewBacktest = Pick<NewDesk, "config" | "policy" | "added"> & { name?: string };

/** Creates the backtest's desk, or finds the one of that name to continue. */
export async function prepareBacktest(
  db: Database,
  { name, ...wanted }: NewBacktest,
  market: Market,
): Promise<DeskRecord> {
  assertRunnable(wanted.config, market);
  if (name === undefined) return createNumberedBacktest(db, wanted);
  return (await createDesk(db, { ...wanted, name, kind: "backtest" })) ?? continueBacktest(db, name, wanted.config);
}

/** Takes the first free name of the form bt-N. */
export async function createNumberedBacktest(db: Database | Transaction, wanted: NewBacktest): Promise<DeskRecord> {
  for (let number = (await listDesks(db)).filter(({ kind }) => kind === "backtest").length + 1; ; number++) {
    const desk = await createDesk(db, { ...wanted, name: `bt-${number}`, kind: "backtest" });
    if (desk) return desk;
  }
}

/** Steps as fast as it can, for as long as `goOn` says so, and commits everything before it returns. */
export async function fastForward(desk: Desk, goOn: (next: Day) => boolean): Promise<void> {
  await desk.settle();
  for (let next = desk.nextDay; next && !desk.isStopping && goOn(next); next = desk.nextDay) {
    await desk.commitDays(goOn);
    await desk.settle();
  }
  await desk.commit({ evenIfEmpty: true });
}

interface BacktestOptions extends HoldOptions {
  onDay?(done: number, total: number, date: Day): void;
}

/** Runs from the last commit to the end. A person's halt, or the signal, stops it where it can be continued. */
export function runBacktest(
  db: Database,
  record: DeskRecord,
  market: Market,
  options: BacktestOptions = {},
): Promise<"finished" | "halted" | "stopped"> {
  const total = tradingDays(record.config, market).length;
  return holdDesk(
    db,
    record,
    market,
    async (desk) => {
      const isHalted = (): boolean => deskWideControls(desk.state).some(({ mode, rule }) => mode === "halt" && !rule);
      await fastForward(desk, (next) => {
        options.onDay?.(desk.state.read(tape).session, total, next);
        return !options.signal?.aborted && !isHalted();
      });
      return desk.nextDay === undefined && !desk.hasMail ? "finished" : isHalted() ? "halted" : "stopped";
    },
    { patienceMs: OUTAGE_PATIENCE_MS, snapshotEvery: SNAPSHOT_EVERY, ...options },
  );
}
