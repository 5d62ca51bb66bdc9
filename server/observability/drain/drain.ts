import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { drainPositions } from "@/db/schema/drain";
import { Notary } from "@/server/observability/audit/notary";
import { openLog } from "@/server/observability/audit/seek";
import { listLogs } from "@/server/observability/audit/stored-log";
import { messageOf } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";
import { bucketSink } from "./bucket";
import { drainLog, lags, savePosition } from "./drain-log";
import { folderSink, type Sink } from "./sink";

export function configuredSink(giveUp?: AbortSignal): Sink | undefined {
  const { drain } = settings();
  return drain && (drain.address.startsWith("s3://") ? bucketSink(drain, giveUp) : folderSink(drain.address));
}

export async function hasLogsToDrain(db: Database, sink: Sink): Promise<boolean> {
  const notary = await Notary.of(db);
  const positions = await db.select().from(drainPositions).where(eq(drainPositions.target, sink.address));
  const saved = new Map(positions.map((position) => [position.log, position]));
  return (await listLogs(db)).some(({ id, name }) => {
    const signed = notary.latest(name);
    return signed !== null && lags(saved.get(id), signed);
  });
}

/** Copies what is signed of every log. One log's failure stops no other. Each is stored, and the distinct ones are returned. */
export async function drainLogs(db: Database, sink: Sink, goOn = (): boolean => true): Promise<string[]> {
  const notary = await Notary.of(db);
  const problems = new Set<string>();
  for (const { id, name } of await listLogs(db)) {
    if (!goOn()) break;
    try {
      await drainLog(db, sink, notary, await openLog(db, name), goOn);
    } catch (error) {
      problems.add(messageOf(error));
      await savePosition(db, { target: sink.address, log: id, problem: messageOf(error) });
    }
  }
  return [...problems];
}
