import type { Database } from "@/db/client";
import type { Checkpoint } from "@/server/observability/audit/checkpoint";
import { findingOf } from "@/server/observability/audit/finding";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { firstChangedBlock } from "@/server/observability/audit/locate";
import { Notary } from "@/server/observability/audit/notary";
import { type LogReport, reportOf, unread } from "@/server/observability/audit/report";
import { listLogs, storedEntries, storedEvents } from "@/server/observability/audit/stored-log";
import { blockHashes } from "@/server/observability/audit/stored-tree";
import { type LogCheck, verifyLog } from "@/server/observability/audit/verify";
import { CountersignError } from "@/server/platform/errors";
import { findDesk, listDesks } from "./registry";
import { StateCheck } from "./state-check";

export interface VerifyOptions {
  /** Left out, every log. */
  log?: string;
  /** Counts entries. It may throw to cancel. */
  onProgress?(done: number, total: number, log: string): Promise<void> | void;
}

/** One transaction sees one commit of the desk, however many more it makes meanwhile. */
function checkLog(db: Database, name: string, signed: Checkpoint | null, options: VerifyOptions): Promise<LogCheck> {
  return db.transaction(
    async (tx) => {
      const log = (await listLogs(tx)).find((candidate) => candidate.name === name);
      const desk = await findDesk(tx, name);
      if (!log) return unread({ where: "the log", problem: "It is gone from the database." });
      if (!desk && name !== INSTALL_LOG) return unread({ where: "the desk", problem: "It is gone from the database." });

      const state = desk && (await StateCheck.begin(tx, desk));
      const check = await verifyLog({
        name,
        head: log,
        signed: signed ?? undefined,
        entries: storedEntries(tx, log),
        events: desk && { ...storedEvents(tx, desk), onPage: (events) => state?.take(events) },
        locateRewrite: async ({ size }) =>
          firstChangedBlock(storedEntries(tx, log), await blockHashes(tx, log.id, size), size),
        onProgress: (done) => options.onProgress?.(done, log.size, name),
      });
      return { ...check, finding: check.finding ?? (await state?.finish()) ?? null };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** Checks stored logs against their checkpoints, the events that they seal, and the state that those events give. */
export async function verifyStored(db: Database, options: VerifyOptions = {}): Promise<LogReport[]> {
  const notary = await Notary.of(db);
  const inDatabase = [...(await listLogs(db)), ...(await listDesks(db))].map(({ name }) => name);
  const names = [...new Set([...inDatabase, ...notary.logs()])].filter((name) => name === (options.log ?? name));
  if (options.log !== undefined && names.length === 0) {
    throw new CountersignError("not-found", `There is no desk named ${options.log}.`);
  }

  const reports: LogReport[] = [];
  for (const name of names) {
    let signed: Checkpoint | null = null;
    // Read before the log, so that it cannot be ahead of what the transaction sees.
    const finding = await findingOf(() => {
      signed = notary.latest(name);
    });
    reports.push(reportOf(name, finding ? unread(finding) : await checkLog(db, name, signed, options), signed));
  }
  return reports;
}
