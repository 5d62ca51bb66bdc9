import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { type Database, openSession, type Session } from "@/db/client";
import { OUTAGES, outageOf } from "@/db/outage";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { paperLedger } from "@/server/trading/brokers/paper-ledger";
import type { Market } from "@/server/trading/market/market";
import { WRITER_LOCK } from "./channels";
import { Desk, type DeskParts } from "./desk";
import { openModelPort } from "./jobs/model-port";
import { loadTeamAgents } from "./outside/team-file";
import { PostgresStore } from "./postgres-store";
import type { DeskRecord } from "./registry";

const RETRY_MS = 500;
/** A full disk lets a desk open, so an outage is over only once the desk has worked this long. */
const RECOVERED_AFTER_MS = 5_000;

/** The right to write one desk. It lasts as long as its session, so a writer that dies frees its desk at once. */
export interface DeskClaim {
  db: Database;
  record: DeskRecord;
  session: Session;
}

interface OpenOptions
  extends Pick<DeskParts, "compose" | "broker">,
    Pick<DeskParts["ports"], "freshPrices" | "snapshotEvery"> {
  signal?: AbortSignal;
}

export interface HoldOptions extends OpenOptions {
  /** How long an outage may last before this gives up. */
  patienceMs?: number;
  onWait?(reason: string): void;
}

/** Undefined if another writer has the desk. */
export async function claimDesk(db: Database, record: DeskRecord): Promise<DeskClaim | undefined> {
  const session = openSession(db);
  let isTaken = false;
  try {
    isTaken =
      (await session.db.execute(sql`select where pg_try_advisory_lock(${WRITER_LOCK}, ${record.id})`)).count > 0;
    return isTaken ? { db, record, session } : undefined;
  } finally {
    if (!isTaken) await session.end();
  }
}

/** Restores the desk from its last commit, and hands it to `work`. What `work` leaves uncommitted is dropped. */
export async function withDesk<T>(
  { db, record, session }: DeskClaim,
  market: Market,
  work: (desk: Desk) => Promise<T>,
  { signal, compose, broker, freshPrices, snapshotEvery }: OpenOptions,
): Promise<T> {
  const closed = new AbortController();
  const stopping = AbortSignal.any([closed.signal, session.ended, ...(signal ? [signal] : [])]);
  try {
    const desk = await Desk.open({
      name: record.name,
      config: record.config,
      market,
      compose,
      broker,
      ports: { now: Date.now, sleep, freshPrices, snapshotEvery, stopping },
      model: openModelPort(db, record.id, closed.signal),
      team: await loadTeamAgents(),
      store: new PostgresStore(session.db, record),
      ledger: paperLedger(db, record.id),
    });
    return await work(desk);
  } finally {
    closed.abort();
  }
}

export function wasOvertaken(error: unknown): boolean {
  return isCountersignError(error) && error.code === "conflict";
}

/** Waits to be the desk's one writer, and runs `work`. After an outage, or if another writer gets ahead, it runs it again. */
export async function holdDesk<T>(
  db: Database,
  record: DeskRecord,
  market: Market,
  work: (desk: Desk) => Promise<T>,
  { patienceMs = Infinity, onWait, ...options }: HoldOptions = {},
): Promise<T> {
  let waiting: { reason: string; since: number } | undefined;
  function waitAs(reason: string): number {
    if (waiting?.reason !== reason) onWait?.(reason);
    waiting = { reason, since: waiting?.reason === reason ? waiting.since : Date.now() };
    return Date.now() - waiting.since;
  }

  for (; ; await sleep(RETRY_MS)) {
    if (options.signal?.aborted)
      throw new CountersignError("unavailable", `${record.name} was stopped. Nothing committed is lost.`);
    let claim: DeskClaim | undefined;
    let openedAt = Infinity;
    const timed = (desk: Desk): Promise<T> => {
      openedAt = Date.now();
      return work(desk);
    };
    try {
      claim = await claimDesk(db, record);
      if (claim) return await withDesk(claim, market, timed, options);
      waitAs("another process is running this desk");
    } catch (error) {
      if (wasOvertaken(error)) continue;
      const outage = outageOf(error);
      if (!outage) throw error;
      if (Date.now() - openedAt > RECOVERED_AFTER_MS) waiting = undefined;
      if (waitAs(OUTAGES[outage]) <= patienceMs) continue;
      throw new CountersignError(
        "unavailable",
        `${record.name} gave up after ${patienceMs / 1000} s, as ${OUTAGES[outage]}. Nothing committed is lost.`,
        { cause: error },
      );
    } finally {
      await claim?.session.end();
    }
  }
}
