import { existsSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Database } from "@/db/client";
import { keyFingerprint } from "@/db/schema/keys";
import { readOrCreateKey } from "@/server/observability/keys/key-files";
import { checkKeys, installSecret } from "@/server/observability/keys/secrets";
import { required } from "@/server/platform/errors";
import { readIfPresent, writeDurably } from "@/server/platform/files";
import { sha256 } from "@/server/platform/hash";
import { makeFolder } from "@/server/platform/home";
import { settings } from "@/server/platform/settings";
import { type Checkpoint, logOf, openCheckpoint, type Signer, signCheckpoint, signerOf } from "./checkpoint";
import { Broken } from "./finding";
import type { TreeHead } from "./merkle";

const SUFFIX = ".checkpoint";

/** Holds the signing key and each log's latest checkpoint, both in the home, where the database cannot reach. */
export class Notary {
  private readonly folder: string;
  readonly key: Signer;

  private constructor(readonly install: string) {
    this.folder = join(settings().home, "checkpoints", install);
    this.key = signerOf(`countersign/${install}`, installSecret(`checkpoints ${install}`));
  }

  /**
   * A database names its install, so that a copy or a move keeps its checkpoints. The home remembers which install it
   * first met at each address, so that a database cannot shed its checkpoints by claiming to be another.
   */
  static async of(db: Database): Promise<Notary> {
    await checkKeys(db);
    const { install } = required((await db.select().from(keyFingerprint))[0], "key fingerprint");
    const { path, host, port, database } = db.$client.options;
    const address = sha256(JSON.stringify([path, host, port, database]));
    return new Notary(readOrCreateKey(`database-${address}.id`, () => Buffer.from(install)).toString());
  }

  /** The logs that have a checkpoint. */
  logs(): string[] {
    const files = existsSync(this.folder) ? readdirSync(this.folder) : [];
    return files
      .filter((file) => file.endsWith(SUFFIX))
      .map((file) => file.slice(0, -SUFFIX.length).replaceAll("+", ""));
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
    return join(this.folder, log.replace(/[A-Z]/g, "+$&") + SUFFIX);
  }
}
