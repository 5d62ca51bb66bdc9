import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { drainPositions } from "@/db/schema/drain";
import { settings } from "@/server/platform/settings";
import { type Finding, findingOf } from "./finding";
import { Notary } from "./notary";
import { readLeniently } from "./rows";
import { listLogs, readEntries, type StoredLog } from "./stored-log";

interface DrainLag {
  /** Entries that the drain lacks, and when the oldest of them was recorded. */
  behind: number;
  since: string | null;
  problem: string | null;
}

/** What can be said of a log without reading it. */
export interface LogStatus {
  name: string;
  size: number;
  checkpoint: { size: number; note: string; signedAt: Date | null } | null;
  finding: Finding | null;
  drain: DrainLag | null;
}

export interface AuditStatus {
  logs: LogStatus[];
  vkey: string;
  drain: string | null;
}

async function lagOf(db: Database, log: StoredLog, position?: typeof drainPositions.$inferSelect): Promise<DrainLag> {
  const { size = 0, problem = null } = position ?? {};
  const [oldest] = await readEntries(db, log.id, { start: size, end: size + 1 });
  return { behind: Math.max(0, log.size - size), since: (oldest && readLeniently(oldest).at) || null, problem };
}

async function signatureOf(notary: Notary, name: string): Promise<Pick<LogStatus, "checkpoint" | "finding">> {
  let checkpoint: LogStatus["checkpoint"] = null;
  const finding = await findingOf(() => {
    const signed = notary.latest(name);
    checkpoint = signed && { size: signed.size, note: signed.note, signedAt: notary.signedAt(name) };
  });
  return { checkpoint, finding };
}

export async function auditStatus(db: Database): Promise<AuditStatus> {
  const notary = await Notary.of(db);
  const drain = settings().drain?.address ?? null;
  // Checkpoints first, so that none can be ahead of the size read for its log.
  const signatures = new Map(
    await Promise.all(notary.logs().map(async (name) => [name, await signatureOf(notary, name)] as const)),
  );
  const stored = await listLogs(db);
  const positions = drain ? await db.select().from(drainPositions).where(eq(drainPositions.target, drain)) : [];

  const logs: LogStatus[] = [];
  for (const name of new Set([...stored.map((log) => log.name), ...signatures.keys()])) {
    const log = stored.find((candidate) => candidate.name === name);
    const size = log?.size ?? 0;
    const { checkpoint = null, finding = null } = signatures.get(name) ?? {};
    const cut =
      checkpoint && checkpoint.size > size
        ? {
            where: "its end",
            problem: `The signed checkpoint counts ${checkpoint.size} entries, and the log has ${size}.`,
          }
        : null;
    const lag =
      drain && log
        ? await lagOf(
            db,
            log,
            positions.find((position) => position.log === log.id),
          )
        : null;
    logs.push({ name, size, checkpoint, finding: finding ?? cut, drain: lag });
  }
  return { logs, vkey: notary.key.vkey, drain };
}
