import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "drizzle-orm";
import { type Database, ownConnection } from "@/db/client";
import { isOutage } from "@/db/outage";
import { openModelPort } from "@/server/agents/models/open-port";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { PROCESS_NAME } from "@/server/platform/process-name";
import { paperLedger } from "@/server/trading/brokers/paper-ledger";
import type { Market } from "@/server/trading/market/market";
import { WRITER_LOCK } from "./channels";
import { Desk, type DeskParts } from "./desk";
import { loadTeamAgents } from "./outside/team-file";
import { PostgresStore } from "./postgres-store";
import type { DeskRecord } from "./registry";

const RETRY_MS = 250;

export interface HoldOptions extends Pick<DeskParts, "compose" | "broker">, Pick<DeskParts["ports"], "freshPrices"> {
  signal?: AbortSignal;
  /** How long the database may be away before this gives up. */
  patienceMs?: number;
  onWait?(reason: string): void;
}

/**
 * Runs `work` as the desk's one writer. If the database goes away or another writer gets ahead, whatever was not
 * committed is dropped, the desk is restored from its last commit, and `work` runs again.
 */
export async function holdDesk<T>(
  db: Database,
  record: DeskRecord,
  market: Market,
  work: (desk: Desk) => Promise<T>,
  { signal, patienceMs = Infinity, onWait, compose, broker, freshPrices }: HoldOptions = {},
): Promise<T> {
  let awaySince: number | undefined;
  for (;;) {
    signal?.throwIfAborted();
    // The lock lasts as long as this connection, so a writer that dies frees its desk at once.
    const own = ownConnection(db);
    const ended = new AbortController();
    try {
      const model = openModelPort(db, record.id, ended.signal);
      await takeLock(own, record.id, () => onWait?.("another process is running this desk"), signal);
      const ports = {
        now: Date.now,
        sleep,
        freshPrices,
        stopping: AbortSignal.any(signal ? [signal, ended.signal] : [ended.signal]),
      };
      const parts = { name: record.name, config: record.config, market, ports, compose, broker, model };
      const desk = await Desk.open({
        ...parts,
        team: await loadTeamAgents(),
        store: new PostgresStore(own, record),
        ledger: paperLedger(db, record.id),
      });
      awaySince = undefined;
      return await work(desk);
    } catch (error) {
      const wasOvertaken = isCountersignError(error) && error.code === "conflict";
      if (!wasOvertaken && !isOutage(error)) throw error;
      if (!wasOvertaken && awaySince === undefined) onWait?.("the database is away");
      awaySince ??= Date.now();
      if (Date.now() - awaySince > patienceMs) {
        throw new CountersignError(
          "unavailable",
          `The database has been away for ${patienceMs / 1000} s. Nothing committed is lost.`,
        );
      }
    } finally {
      ended.abort();
      await own.$client.end({ timeout: 0 });
    }
    await sleep(RETRY_MS);
  }
}

async function takeLock(own: Database, desk: number, onBusy: () => void, signal?: AbortSignal): Promise<void> {
  for (let tries = 0; ; tries++) {
    const [row] = await own.execute<{ taken: boolean }>(
      // The name tells the operations page which process holds the lock.
      sql`select pg_try_advisory_lock(${WRITER_LOCK}, ${desk}) as taken, set_config('application_name', ${PROCESS_NAME}, false)`,
    );
    if (row?.taken) return;
    if (tries === 0) onBusy();
    await sleep(RETRY_MS, undefined, { signal });
  }
}
