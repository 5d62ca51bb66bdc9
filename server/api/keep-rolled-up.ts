import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { mentionsIn } from "@/server/auth/erasure/mentions";
import { logNamed } from "@/server/observability/audit/stored-log";
import { leaderboard } from "@/server/orchestrator/arena/leaderboard";
import { deskStatistics } from "@/server/orchestrator/arena/statistics";
import { firingsOn } from "@/server/orchestrator/policies/past";
import { type DeskRecord, listDesks } from "@/server/orchestrator/registry";
import { runCounts } from "@/server/orchestrator/runs/counts";
import { navHistory } from "@/server/orchestrator/views/history";
import { fillTotals } from "@/server/orchestrator/views/totals";
import { log } from "@/server/platform/log";
import { rest } from "@/server/platform/waiting";
import { scoresOf } from "./agents/scores";

const EVERY_MS = 10_000;
/** A reader adds up this many events in a few milliseconds. */
const MAX_BEHIND = 50_000;

const READINGS: ((db: Database, desk: DeskRecord) => Promise<unknown>)[] = [
  navHistory,
  fillTotals,
  runCounts,
  deskStatistics,
  leaderboard,
  (db, { name }) => firingsOn(db, name),
  async (db, { name }) => mentionsIn(db, await logNamed(db, name)),
  async (db, desk) => {
    for (const { id } of desk.summary?.agents ?? []) await scoresOf(db, desk, id);
  },
];

/** Reads each rollup of a desk that has grown, so that a person's first look after a long absence is as quick as any. */
export async function keepRolledUp(db: Database, signal: AbortSignal): Promise<void> {
  const reached = new Map<number, number>();
  async function catchUp(): Promise<void> {
    for (const desk of await listDesks(db)) {
      if (desk.lastSeq - (reached.get(desk.id) ?? 0) < MAX_BEHIND) continue;
      reached.set(desk.id, desk.lastSeq);
      for (const read of READINGS) if (!signal.aborted) await read(db, desk);
    }
  }
  // The rest comes first, so that a start has the machine to itself.
  for (await rest(EVERY_MS, signal); !signal.aborted; await rest(EVERY_MS, signal))
    await catchUp().catch((error: unknown) => isOutage(error) || log("warn", "Rollups fell behind", { error }));
}
