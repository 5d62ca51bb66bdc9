import type { Database } from "@/db/client";
import { isOutage } from "@/db/outage";
import { enforceErasures } from "@/server/auth/erasure/erase";
import { hasUnlistedErasures, syncErasures } from "@/server/auth/erasure/receipts";
import { reasonOf } from "@/server/cli/output";
import { whileAnchoring } from "@/server/observability/audit/keep-anchored";
import { configuredSink, drainLogs } from "@/server/observability/drain/drain";
import { alongside } from "@/server/platform/alongside";
import { log } from "@/server/platform/log";

const DRAIN_EVERY_MS = 5_000;
/** A backlog gives way after this long, so that it keeps no erasure from being listed. */
const ROUND_MS = 30_000;
/** What is not drained this long after a stop waits for the next start. */
const LAST_ROUND_MS = 3_000;

/** Signs checkpoints while `work` runs, and feeds the drain on a loop of its own, so that an outage there delays no signature. */
export async function whileKeepingRecord<T>(db: Database, work: () => Promise<T>): Promise<T> {
  await enforceErasures(db);
  const giveUp = new AbortController();
  const sink = configuredSink(giveUp.signal);
  const anchored = (): Promise<T> =>
    whileAnchoring(db, work).finally(() => setTimeout(() => giveUp.abort(), LAST_ROUND_MS).unref());
  if (!sink) return anchored();

  let hasReadErasures = false;
  let reported = "";
  const round = async (): Promise<void> => {
    const problems = new Set<string>();
    const note = (error: unknown): void => {
      if (!isOutage(error)) problems.add(reasonOf(error));
    };
    try {
      if (!hasReadErasures || (await hasUnlistedErasures(db, sink))) await syncErasures(db, sink);
      hasReadErasures = true;
    } catch (error) {
      note(error);
    }
    const until = Date.now() + ROUND_MS;
    const goOn = (): boolean => Date.now() < until && !giveUp.signal.aborted;
    try {
      for (const problem of await drainLogs(db, sink, goOn)) problems.add(problem);
    } catch (error) {
      note(error);
    }

    const text = [...problems].join(" ");
    if (text !== reported)
      log("warn", text ? "The drain is behind, and will try again" : "The drain works again", { problems: text });
    reported = text;
  };
  return alongside(anchored, round, DRAIN_EVERY_MS);
}
