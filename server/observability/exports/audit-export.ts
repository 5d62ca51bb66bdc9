import { createWriteStream, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Database } from "@/db/client";
import { anchorLog } from "@/server/observability/audit/anchor";
import { Notary } from "@/server/observability/audit/notary";
import { unlessBroken } from "@/server/observability/audit/proofs";
import { entryPages, logNamed } from "@/server/observability/audit/stored-log";
import { blockHashes } from "@/server/observability/audit/stored-tree";
import { CountersignError, messageOf } from "@/server/platform/errors";
import type { Content } from "@/server/platform/zip";
import { AUDIT_EXPORT } from "./formats";
import { recordExport } from "./record-export";

interface AuditExport {
  size: number;
  /** Each file's text, read from the database as it is asked for. */
  files: Record<string, Content>;
}

/** A log's entries up to a checkpoint signed now. They hold ids and hashes, and nothing that a clearance guards. */
export async function exportAudit(db: Database, name: string, actor: string): Promise<AuditExport> {
  const { id } = await logNamed(db, name);
  const notary = await Notary.of(db);
  const { size, note } = await unlessBroken(name, () => anchorLog(db, notary, name));
  await recordExport(db, actor, "audit", { of: name, entries: size });

  async function* lines(): AsyncGenerator<string> {
    for await (const page of entryPages(db, id, { start: 0, end: size }))
      yield page.map((line) => `${line}\n`).join("");
  }
  const manifest = { ...AUDIT_EXPORT, log: name, size, blocks: await blockHashes(db, id, size) };
  return {
    size,
    files: {
      "entries.jsonl": lines(),
      "manifest.json": [`${JSON.stringify(manifest, null, 2)}\n`],
      "key.vkey": [`${notary.key.vkey}\n`],
      checkpoint: [note],
    },
  };
}

/** Returns the number of entries. The checkpoint is written last, so a folder that has one is whole. */
export async function exportAuditTo(db: Database, name: string, actor: string, folder: string): Promise<number> {
  await logNamed(db, name);
  if (existsSync(join(folder, "checkpoint"))) {
    throw new CountersignError(
      "invalid",
      `${folder} holds an earlier export, which is evidence. Choose another folder.`,
    );
  }
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw new CountersignError("invalid", `Cannot write to ${folder} (${messageOf(error)}).`);
  }
  const { size, files } = await exportAudit(db, name, actor);
  for (const [file, text] of Object.entries(files)) await pipeline(text, createWriteStream(join(folder, file)));
  return size;
}
