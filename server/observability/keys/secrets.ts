import { hkdfSync } from "node:crypto";
import type { Database } from "@/db/client";
import { keyFingerprint } from "@/db/schema/keys";
import { CountersignError } from "@/server/platform/errors";
import { KEY_BYTES, keysFolder, readKey, readOrCreateKey } from "./key-files";

export const INSTALL_KEY = "install.key";

type SecretName = "fingerprint" | "session" | "email-lookup" | "first-run" | `${"checkpoints" | "model"} ${string}`;

/** Every secret derives from one key, so one fingerprint vouches for them all. */
export function installSecret(name: SecretName): Buffer {
  return Buffer.from(hkdfSync("sha256", readOrCreateKey(INSTALL_KEY), "", name, KEY_BYTES));
}

/** Ties a new database to this key store, and refuses a database that is tied to another. */
export async function checkKeys(db: Database): Promise<void> {
  const ours = (): string => installSecret("fingerprint").toString("hex");
  if ((await db.$count(keyFingerprint)) === 0) {
    await db.insert(keyFingerprint).values({ fingerprint: ours() }).onConflictDoNothing();
  }
  const [stored] = await db.select().from(keyFingerprint);
  if (readKey(INSTALL_KEY) && stored?.fingerprint === ours()) return;
  throw new CountersignError(
    "unavailable",
    `This database's keys are not in ${keysFolder()}. Restore or mount them there, or set COUNTERSIGN_HOME to the folder that holds them.`,
  );
}
