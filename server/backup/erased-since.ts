import { isNotNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { erasures } from "@/db/schema/erasures";
import { people } from "@/db/schema/people";
import { listedErasures, subjectOf } from "@/server/auth/erasure/receipts";
import type { Notary } from "@/server/observability/audit/notary";
import { configuredSink } from "@/server/observability/drain/drain";
import type { Sink } from "@/server/observability/drain/sink";
import { ERASURE_RECEIPT, parseAs, readText } from "@/server/observability/exports/formats";
import { readKey } from "@/server/observability/keys/key-files";
import { keyName } from "@/server/observability/keys/seal";
import { CountersignError, messageOf } from "@/server/platform/errors";
import type { Archive } from "./archive";
import { holdsItsKeys, keyNames, storedKey } from "./restore-home";

export interface ErasureOptions {
  /** Files of erasures' receipts. */
  receipt?: string[];
  /** The host's word that nobody else was erased. */
  erasuresChecked?: boolean;
}

/** What can tell who was erased after the backup was made. */
export interface Witnesses {
  drain: Sink | undefined;
  keyStore: boolean;
  receipts: { file: string; text: string }[];
}

const PERSONAL_KEY = /^subject-[\da-f-]{36}\.key$/;
const BY_HAND = "give each later erasure's receipt with --receipt FILE, and add --erasures-checked.";

/** A mistyped or unmounted folder would list nobody, so a drain counts only if it has the install's key. */
async function findDrain({ manifest }: Archive): Promise<Sink | string | undefined> {
  const sink = configuredSink();
  if (!sink) return manifest.drain ? `COUNTERSIGN_DRAIN is not set. It was ${manifest.drain}.` : undefined;
  try {
    if (await sink.read(`${manifest.branch.split("/")[0]}/key.vkey`)) return sink;
    return manifest.drain ? `${sink.address} holds nothing of this install. It was ${manifest.drain}.` : undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Throws where a person could come back unnoticed. */
export async function findWitnesses(archive: Archive, options: ErasureOptions): Promise<Witnesses> {
  const receipts = (options.receipt ?? []).map((file) => ({ file, text: readText(file) }));
  // Their signatures can be checked only once the keys are in place, but a wrong file should cost no time.
  for (const { file, text } of receipts) parseAs(ERASURE_RECEIPT, text, file);
  const keyStore = await holdsItsKeys(archive);
  const drain = await findDrain(archive);
  if (typeof drain === "object") return { drain, keyStore, receipts };

  const hasPeople = keyNames(archive).some((name) => PERSONAL_KEY.test(name));
  if (options.erasuresChecked || !hasPeople || (keyStore && !drain)) return { drain: undefined, keyStore, receipts };
  throw new CountersignError(
    "invalid",
    drain
      ? `The drain lists who was erased since this backup, and cannot be read. ${drain} Set it right. If it is gone, ${BY_HAND}`
      : `This install had no drain, so nothing here says who was erased since ${archive.manifest.madeAt}. Copy its last keys folder into this home. If that is gone, ${BY_HAND}`,
  );
}

/** Everyone whom the drain, a receipt, either key store or the database itself has as erased. */
export async function everyoneErased(
  db: Database,
  archive: Archive,
  notary: Notary,
  { drain, receipts }: Witnesses,
): Promise<{ before: string[]; since: string[] }> {
  const erased = new Set(drain && (await listedErasures(drain, notary)));
  for (const { file, text } of receipts) erased.add(subjectOf(text, file, notary));
  const stored = new Set(keyNames(archive));
  for (const { id } of await db.select({ id: people.id }).from(people)) {
    const key = keyName(id);
    const copies = [readKey(key), stored.has(key) ? await storedKey(archive, key) : null];
    if (copies.some((copy) => copy?.length === 0)) erased.add(id);
  }
  const before = (await db.select().from(erasures).where(isNotNull(erasures.erasedAt))).map(({ subject }) => subject);
  return { before, since: [...erased].filter((subject) => !before.includes(subject)) };
}
