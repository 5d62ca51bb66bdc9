import { z } from "zod";
import type { Database } from "@/db/client";
import { CountersignError, required } from "@/server/platform/errors";
import { anchorLog } from "./anchor";
import { leafHash } from "./chain";
import { type Checkpoint, logOf, openCheckpoint, type Verifier } from "./checkpoint";
import { Broken, findingIn } from "./finding";
import { consistencyPath, inclusionPath, provesConsistency, provesInclusion } from "./merkle";
import type { Notary } from "./notary";
import { logNamed, readEntries } from "./stored-log";
import { nodeHashes } from "./stored-tree";
import { type Entry, parseEntry } from "./verify-chain";

/** Entries of one log, each with its path to the root of a signed checkpoint. */
export const provenSchema = z.strictObject({
  checkpoint: z.string(),
  entries: z.array(z.strictObject({ entry: z.string(), proof: z.array(z.string()) })),
});

export type Proven = z.infer<typeof provenSchema>;

/** The entries, once the key's signature and every path hold. */
export function openProven({ checkpoint, entries }: Proven, log: string, key: Verifier): Entry[] {
  const signed = openCheckpoint(checkpoint, key);
  if (logOf(signed) !== log) throw new Broken("the checkpoint", `It is of the log ${logOf(signed)}, not of ${log}.`);
  return entries.map(({ entry: line, proof }, place) => {
    const entry = parseEntry(line, `proof ${place + 1} for ${log}`);
    if (provesInclusion(leafHash(line), entry.index, proof, signed)) return entry;
    throw new Broken(`entry ${entry.index} of ${log}`, "Its proof does not lead to the signed root.");
  });
}

/** Turns a finding into a refusal, for work that hands out evidence. */
export async function unlessBroken<T>(log: string, work: () => Promise<T> | T): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { where, problem } = findingIn(error);
    throw new CountersignError("unavailable", `The log ${log} fails at ${where}. ${problem}`);
  }
}

/** Signs a fresh checkpoint if the last one does not cover these entries. */
export function proveEntries(db: Database, notary: Notary, name: string, indexes: readonly number[]): Promise<Proven> {
  return unlessBroken(name, async () => {
    const log = await logNamed(db, name);
    const highest = Math.max(...indexes);
    if (highest >= log.size) throw new CountersignError("not-found", `The log ${name} has no entry ${highest}.`);
    const last = notary.latest(name);
    const signed = last && last.size > highest ? last : await anchorLog(db, notary, name);

    const proven: Proven = { checkpoint: signed.note, entries: [] };
    for (const index of indexes) {
      const [entry = ""] = await readEntries(db, log.id, { start: index, end: index + 1 });
      proven.entries.push({ entry, proof: await nodeHashes(db, log.id, inclusionPath(index, signed.size)) });
    }
    openProven(proven, name, notary.key);
    return proven;
  });
}

interface Growth {
  older: Checkpoint;
  newer: Checkpoint;
  proof: string[];
  holds: boolean;
}

/** Whether the log as it is now extends a checkpoint that somebody kept. */
export async function proveGrowth(db: Database, notary: Notary, name: string, keptNote: string): Promise<Growth> {
  let older: Checkpoint;
  try {
    older = notary.open(`${keptNote.trim().replaceAll("\r\n", "\n")}\n`, name);
  } catch (error) {
    throw new CountersignError("invalid", `That checkpoint cannot be used. ${findingIn(error).problem}`);
  }
  const newer = await unlessBroken(name, () => anchorLog(db, notary, name));
  const path = older.size > 0 && older.size <= newer.size ? consistencyPath(older.size, newer.size) : [];
  const proof = await nodeHashes(db, (await logNamed(db, name)).id, path);
  return { older, newer, proof, holds: older.size === 0 || provesConsistency(older, newer, proof) };
}

interface Inclusion {
  entry: string;
  leaf: string;
  proof: string[];
  checkpoint: Checkpoint;
}

export async function proveEntry(db: Database, notary: Notary, name: string, index: number): Promise<Inclusion> {
  const { checkpoint, entries } = await proveEntries(db, notary, name, [index]);
  const { entry, proof } = required(entries[0], "entry");
  return { entry, leaf: leafHash(entry), proof, checkpoint: notary.open(checkpoint, name) };
}
