import { eq } from "drizzle-orm";
import { insertRows } from "@/db/bulk";
import type { Database } from "@/db/client";
import { auditEntries, auditLogs } from "@/db/schema/audit";
import { type AuditRecord, extendChain } from "@/server/observability/audit/chain";
import { INSTALL_LOG, lockInstallLog } from "@/server/observability/audit/install-log";

/** Appends made-up entries to the install's log in bulk, and returns them. */
export function growInstallLog(db: Database, count: number, recordAt: (index: number) => AuditRecord) {
  return db.transaction(async (tx) => {
    const log = await lockInstallLog(tx);
    const records = Array.from({ length: count }, (_, offset) => recordAt(log.size + offset));
    const { entries, to } = extendChain(INSTALL_LOG, log, records);
    await insertRows(
      tx,
      auditEntries,
      entries.map((entry, offset) => ({ log: log.id, index: log.size + offset, entry })),
    );
    await tx.update(auditLogs).set(to).where(eq(auditLogs.id, log.id));
    return entries;
  });
}
