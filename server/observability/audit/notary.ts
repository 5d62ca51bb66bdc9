import { existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { and, desc, like, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { auditEntries } from "@/db/schema/audit";
import { keyFingerprint } from "@/db/schema/keys";
import { readKey, readOrCreateKey } from "@/server/observability/keys/key-files";
import { checkKeys, installSecret } from "@/server/observability/keys/secrets";
import { required } from "@/server/platform/errors";
import { readIfPresent, writeDurably } from "@/server/platform/files";
import { sha256 } from "@/server/platform/hash";
import { makeFolder } from "@/server/platform/home";
import { settings } from "@/server/platform/settings";
import { type Checkpoint, logOf, openCheckpoint, type Signer, signCheckpoint, signerOf } from "./checkpoint";
import { Broken } from "./finding";
import { inInstallLog } from "./install-log";
import type { TreeHead } from "./merkle";

export const CHECKPOINT_SUFFIX = ".checkpoint";

export const RESTORED_KIND = "install.restored";

/** `INSTALL`, and after a restore `INSTALL/restores/ID`. */
export const BRANCH = /^[\da-f-]{36}(\/restores\/[\w-]{1,60})?$/;

export function checkpointsFolder(branch: string): string {
  return join(settings().home, "checkpoints", branch);
}

/** The file among the keys in which the home remembers the branch that it met at this address. */
export function pinOf(db: Database): string {
  const { path, host, port, database } = db.$client.options;
  return `database-${sha256(JSON.stringify([path, host, port, database]))}.id`;
}

/** A restore counts only if the home has its checkpoints, or claiming one would shed the others. */
async function claimedBranch(db: Database): Promise<string> {
  const { install } = required((await db.select().from(keyFingerprint))[0], "key fingerprint");
  const [restore] = await db
    .select({ branch: sql<string>`${auditEntries.entry}::json ->> 'branch'` })
    .from(auditEntries)
    .where(and(inInstallLog, like(auditEntries.entry, `%"kind":"${RESTORED_KIND}"%`)))
    .orderBy(desc(auditEntries.index))
    .limit(1);
  const { branch = install } = restore ?? {};
  return BRANCH.test(branch) && branch.startsWith(install) && existsSync(checkpointsFolder(branch)) ? branch : install;
}

/** Holds the signing key and each log's latest checkpoint, both in the home, where the database cannot reach. */
export class Notary {
  private readonly folder: string;
  readonly install: string;
  readonly key: Signer;

  /**
   * A restore takes the logs back to an earlier point, from which they grow differently. So it begins a branch, with
   * folders of its own among the checkpoints and in the drain, and what was signed before stays as it is.
   */
  constructor(readonly branch: string) {
    this.folder = checkpointsFolder(branch);
    this.install = branch.replace(/\/.*/, "");
    this.key = signerOf(`countersign/${this.install}`, installSecret(`checkpoints ${this.install}`));
  }

  /**
   * A database names its branch, so that a copy or a move keeps its checkpoints. The home remembers which branch it
   * first met at each address, so that a database cannot shed its checkpoints by claiming to be another.
   */
  static async of(db: Database): Promise<Notary> {
    await checkKeys(db);
    const branch = readKey(pinOf(db)) ?? Buffer.from(await claimedBranch(db));
    return new Notary(readOrCreateKey(pinOf(db), () => branch).toString());
  }

  /** The logs that have a checkpoint. */
  logs(): string[] {
    const files = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return files
      .filter((file) => file.endsWith(CHECKPOINT_SUFFIX))
      .map((file) => file.slice(0, -CHECKPOINT_SUFFIX.length).replaceAll("+", ""));
  }

  latest(log: string): Checkpoint | null {
    const note = readIfPresent(this.fileOf(log));
    return note && this.open(note.toString(), log);
  }

  open(note: string, log: string): Checkpoint {
    const checkpoint = openCheckpoint(note, this.key);
    if (logOf(checkpoint) === log) return checkpoint;
    throw new Broken("the checkpoint", `It was signed for the log ${logOf(checkpoint)}.`);
  }

  signedAt(log: string): Date | null {
    return statSync(this.fileOf(log), { throwIfNoEntry: false })?.mtime ?? null;
  }

  /** Only `anchorLog` may call this, since it makes sure that the tree extends the last one. */
  sign(log: string, tree: TreeHead): Checkpoint {
    const checkpoint = signCheckpoint(`${this.key.name}/${log}`, tree, this.key);
    makeFolder(this.folder, 0o700);
    writeDurably(this.fileOf(log), checkpoint.note, renameSync, 0o644);
    return checkpoint;
  }

  /** Capitals are marked, since two desks' names may differ by case alone and some file systems ignore it. */
  private fileOf(log: string): string {
    return join(this.folder, log.replace(/[A-Z]/g, "+$&") + CHECKPOINT_SUFFIX);
  }
}
