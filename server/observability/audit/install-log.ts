import { eq, sql } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { auditEntries, auditLogs } from "@/db/schema/audit";
import { required } from "@/server/platform/errors";
import { extendChain } from "./chain";

/** No desk can take this name, since a desk's name starts with a letter or a digit. */
export const INSTALL_LOG = "_install";

/** Narrows a query on entries to this log. */
export const inInstallLog = eq(auditEntries.log, sql`(select id from ${auditLogs} where name = ${INSTALL_LOG})`);

export interface InstallAct {
  kind: string;
  /** A person's opaque id, or `host` for whoever can run the command line. */
  actor: string;
  [field: string]: unknown;
}

/** Holds the log's head until the transaction ends, so that changes to the install take turns. */
export async function lockInstallLog(tx: Transaction): Promise<typeof auditLogs.$inferSelect> {
  const [row] = await tx
    .insert(auditLogs)
    .values({ name: INSTALL_LOG })
    .onConflictDoUpdate({ target: auditLogs.name, set: { name: INSTALL_LOG } })
    .returning();
  return required(row, "install log");
}

/**
 * Appends to the install's log inside the transaction that makes the change, and returns the entry's index.
 * Personal details must be sealed first.
 */
export async function auditInstall(tx: Transaction, act: InstallAct): Promise<number> {
  const log = await lockInstallLog(tx);
  const { entries, to } = extendChain(INSTALL_LOG, log, [{ ...act, at: new Date().toISOString() }]);
  await tx.insert(auditEntries).values(entries.map((entry) => ({ log: log.id, index: log.size, entry })));
  await tx.update(auditLogs).set(to).where(eq(auditLogs.id, log.id));
  return log.size;
}
