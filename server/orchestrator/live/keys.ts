import { and, eq, type SQL } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { connections } from "@/db/schema/connections";
import { auditInstall, lockInstallLog } from "@/server/observability/audit/install-log";
import { seal, unseal } from "@/server/observability/keys/seal";
import { type DeskRecord, listDesks } from "@/server/orchestrator/registry";
import { CountersignError, required } from "@/server/platform/errors";
import type { Keys } from "@/server/trading/connectors/link";
import {
  CONNECTIONS,
  type Connection,
  connectionsNeeded,
  connectionTitle,
  SERVICES,
} from "@/server/trading/connectors/services";

const KEY_SUBJECT = "connections";

const rowOf = ({ service, isReal }: Connection): SQL | undefined =>
  and(eq(connections.service, service), eq(connections.isReal, isReal));

const isSame = (a: Connection, b: { service: string; isReal: boolean }): boolean =>
  a.service === b.service && a.isReal === b.isReal;

export async function keysOf(db: Database | Transaction, connection: Connection): Promise<Keys | undefined> {
  const [row] = await db.select().from(connections).where(rowOf(connection));
  return row && JSON.parse(required(unseal(KEY_SUBJECT, row.sealedKeys), "key of the connections"));
}

export async function desksNeeding(db: Database | Transaction, connection: Connection): Promise<DeskRecord[]> {
  return (await listDesks(db)).filter(
    ({ archivedAt, config: { feed } }) =>
      !archivedAt && feed.kind === "live" && connectionsNeeded(feed).some((needed) => isSame(needed, connection)),
  );
}

export function saveKeys(
  db: Database,
  actor: string,
  { keys, ...connection }: Connection & { keys: Keys },
): Promise<void> {
  if (!CONNECTIONS.some((known) => isSame(known, connection)))
    throw new CountersignError("invalid", "This service has no such account.");
  const missing = Object.entries(SERVICES[connection.service].fields).find(([field]) => !keys[field as keyof Keys]);
  if (missing) throw new CountersignError("invalid", `${missing[1]} is missing.`);
  return db.transaction(async (tx) => {
    await lockInstallLog(tx);
    // Otherwise one person could turn a desk that two had let trade onto another account.
    const trading = (await desksNeeding(tx, connection)).find(
      ({ summary, config }) => (summary?.mode ?? config.mode) !== "dry-run",
    );
    if (connection.isReal && trading)
      throw new CountersignError(
        "conflict",
        `${trading.name} trades real money with these keys. Put it in dry run first.`,
      );
    const row = { ...connection, sealedKeys: seal(KEY_SUBJECT, JSON.stringify(keys)), savedAt: new Date() };
    await tx
      .insert(connections)
      .values(row)
      .onConflictDoUpdate({ target: [connections.service, connections.isReal], set: row });
    await auditInstall(tx, { kind: "connection.keys-set", actor, ...connection });
  });
}

export function removeKeys(db: Database, actor: string, connection: Connection): Promise<void> {
  return db.transaction(async (tx) => {
    await lockInstallLog(tx);
    const [desk] = await desksNeeding(tx, connection);
    if (desk)
      throw new CountersignError(
        "conflict",
        `${desk.name} needs the keys of ${connectionTitle(connection)}. Archive it first.`,
      );
    const { count } = await tx.delete(connections).where(rowOf(connection));
    if (count > 0) await auditInstall(tx, { kind: "connection.keys-removed", actor, ...connection });
  });
}

/** No part of any key. */
export async function showConnections(
  db: Database,
): Promise<(Connection & { savedAt: Date | null; desks: string[] })[]> {
  const rows = await db.select().from(connections);
  return Promise.all(
    CONNECTIONS.map(async (connection) => ({
      ...connection,
      savedAt: rows.find((row) => isSame(connection, row))?.savedAt ?? null,
      desks: (await desksNeeding(db, connection)).map(({ name }) => name),
    })),
  );
}
