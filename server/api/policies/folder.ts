import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "@/db/client";
import { HOST } from "@/server/auth/people";
import { readPolicyFolder } from "@/server/governance/policy/files";
import { hashOf, publishedVersion, versionNumbered } from "@/server/orchestrator/policies/versions";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { discardDraft, startDraft } from "./drafts";
import { askForReview } from "./publishing";

/** Writes a version's files exactly as they were saved. `strays` are other YAML files, which an import would add. */
export async function exportFolder(
  db: Database,
  folder: string,
  number?: number,
): Promise<{ version: number; files: string[]; strays: string[] }> {
  const version = number === undefined ? await publishedVersion(db) : await versionNumbered(db, number);
  const files = version.files.map(({ name }) => `${name}.yaml`);
  try {
    mkdirSync(folder, { recursive: true });
    for (const { name, source } of version.files) writeFileSync(join(folder, `${name}.yaml`), source);
  } catch (cause) {
    throw new CountersignError("invalid", `${folder} cannot be written: ${messageOf(cause)}`, { cause });
  }
  const strays = readdirSync(folder).filter((name) => /\.ya?ml$/i.test(name) && !files.includes(name));
  return { version: version.number, files, strays };
}

/** Sends a folder for review as the install's whole policy. No draft is made if it is what is already in force. */
export async function importFolder(
  db: Database,
  folder: string,
  reason: string,
): Promise<{ base: number; draft: number | null }> {
  const files = readPolicyFolder(folder);
  const { number: base, hash: inForce } = await publishedVersion(db);
  if (hashOf(files) === inForce) return { base, draft: null };
  const { id: draft, hash } = await startDraft(db, HOST, { base, files });
  try {
    await askForReview(db, HOST, { draft, hash }, reason);
  } catch (error) {
    await discardDraft(db, HOST, { draft, hash });
    throw error;
  }
  return { base, draft };
}
