import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { assertVacant, loadDump } from "@/db/dump/load";
import { drainPositions } from "@/db/schema/drain";
import { processes } from "@/db/schema/operations";
import { enforceErasures } from "@/server/auth/erasure/erase";
import { eraseAgain } from "@/server/auth/erasure/receipts";
import { HOST } from "@/server/auth/people";
import { findingOf } from "@/server/observability/audit/finding";
import { auditInstall, INSTALL_LOG } from "@/server/observability/audit/install-log";
import { whileAnchoring } from "@/server/observability/audit/keep-anchored";
import { Notary, pinOf, RESTORED_KIND } from "@/server/observability/audit/notary";
import type { LogReport } from "@/server/observability/audit/report";
import { listLogs, type StoredLog } from "@/server/observability/audit/stored-log";
import { keysFolder } from "@/server/observability/keys/key-files";
import { keyName } from "@/server/observability/keys/seal";
import { INSTALL_KEY } from "@/server/observability/keys/secrets";
import { impose } from "@/server/orchestrator/halts";
import { type VerifyOptions, verifyStored } from "@/server/orchestrator/verify-stored";
import { CountersignError } from "@/server/platform/errors";
import { prepareHome } from "@/server/platform/home";
import { settings } from "@/server/platform/settings";
import { type Archive, tableFile } from "./archive";
import { type ErasureOptions, everyoneErased, findWitnesses, type Witnesses } from "./erased-since";
import { HomeChanges } from "./home-changes";
import { restoreCheckpoints, restoreKeys, restoreOwnFiles, storedKey } from "./restore-home";
import { endAllAccess, withdrawAgain } from "./withdrawn-since";

export interface RestoreOptions extends ErasureOptions, Pick<VerifyOptions, "onProgress"> {
  /** Goes on although a log fails its check. */
  allowBroken?: boolean;
}

/** A log of which more had been signed than the backup holds. */
interface Ahead {
  log: string;
  restored: number;
  signed: number;
  root: string;
}

export interface Restored {
  madeAt: string;
  branch: string;
  logs: LogReport[];
  ahead: Ahead[];
  halted: string[];
  /** People's ids. */
  erased: string[];
  /** What people had lost since the backup, in words. Null with no drain to say. */
  withdrawn: string[] | null;
  revoked: string[];
  /** The home's own files that were there already. */
  kept: string[];
}

async function signedAhead(former: Notary, stored: readonly StoredLog[]): Promise<Ahead[]> {
  const ahead: Ahead[] = [];
  for (const log of former.logs()) {
    const restored = stored.find(({ name }) => name === log)?.size ?? 0;
    // One that cannot be read says nothing, and stays where it is like the rest.
    await findingOf(() => {
      const signed = former.latest(log);
      if (signed && signed.size > restored) ahead.push({ log, restored, signed: signed.size, root: signed.root });
    });
  }
  return ahead;
}

function assertSound(logs: readonly LogReport[]): void {
  const { log, finding } = logs.find((report) => report.finding) ?? {};
  if (!finding) return;
  throw new CountersignError(
    "unavailable",
    `In this backup the log ${log} fails at ${finding.where}. ${finding.problem} Use an earlier backup, or add --allow-broken.`,
  );
}

/** Makes an install of a database that has just been loaded, before anyone else can see it. */
async function reopen(
  db: Database,
  archive: Archive,
  home: HomeChanges,
  witnesses: Witnesses,
  { allowBroken, onProgress }: RestoreOptions,
): Promise<Restored> {
  const { madeAt, branch: from } = archive.manifest;
  await home.write(join(keysFolder(), INSTALL_KEY), await storedKey(archive, INSTALL_KEY));
  const former = new Notary(from);
  const branch = `${former.install}/restores/${new Date().toISOString().slice(0, 10)}-${randomUUID().slice(0, 8)}`;
  const erased = await everyoneErased(db, archive, former, witnesses);
  await restoreKeys(archive, home, [...erased.before, ...erased.since].map(keyName));
  await restoreCheckpoints(archive, home, branch);
  await home.write(join(keysFolder(), pinOf(db)), Buffer.from(branch));

  const logs = await verifyStored(db, { onProgress });
  if (!allowBroken) assertSound(logs);
  const kept = await restoreOwnFiles(archive, home);

  const stored = await listLogs(db);
  const ahead = await signedAhead(former, stored);
  const broken = logs.filter(({ finding }) => finding).map(({ log }) => log);
  const erasuresFrom = witnesses.drain ? "drain" : witnesses.keyStore ? "key store" : HOST;
  const record = { kind: RESTORED_KIND, actor: HOST, madeAt, branch, from, erasuresFrom, ahead, broken };
  await db.transaction((tx) => auditInstall(tx, record));

  await enforceErasures(db);
  for (const subject of erased.since) await eraseAgain(db, subject);
  const size = stored.find(({ name }) => name === INSTALL_LOG)?.size ?? 0;
  const withdrawn = witnesses.drain ? await withdrawAgain(db, witnesses.drain, from, size) : null;
  const revoked = await endAllAccess(db);
  await db.delete(drainPositions);
  await db
    .update(processes)
    .set({ stoppedAt: new Date(madeAt) })
    .where(isNull(processes.stoppedAt));
  const reason = `Restored from a backup of ${madeAt.slice(0, 16).replace("T", " ")} UTC. Check positions, people and policy before you resume.`;
  const { desks: halted } = await impose(db, { mode: "halt", by: HOST, reason });
  return { madeAt, branch, logs, ahead, halted, erased: erased.since, withdrawn, revoked, kept };
}

/** One transaction holds the rows and the halt, so no desk can run between them. `connection` is a pool of one. */
export async function restore(connection: Database, archive: Archive, options: RestoreOptions = {}): Promise<Restored> {
  await assertVacant(connection);
  const witnesses = await findWitnesses(archive, options);
  prepareHome(settings().home);
  const rowsOf = (table: string): AsyncIterable<Buffer> => archive.read(tableFile(table));
  const restored = await loadDump(connection, archive.manifest, rowsOf, async (db) => {
    const home = new HomeChanges();
    return reopen(db, archive, home, witnesses, options).catch((error: unknown) => {
      home.undo();
      throw error;
    });
  });
  return whileAnchoring(connection, async () => restored);
}
