import { randomBytes } from "node:crypto";
import { z } from "zod";
import { type AuditRecord, extendChain, leafHash } from "@/server/observability/audit/chain";
import { openCheckpoint, signCheckpoint, signerOf } from "@/server/observability/audit/checkpoint";
import type { Finding } from "@/server/observability/audit/finding";
import { rootOf } from "@/server/observability/audit/merkle";
import { verifyLog } from "@/server/observability/audit/verify";
import { parseEntry } from "@/server/observability/audit/verify-chain";
import { decrypt, encrypt } from "@/server/observability/keys/cipher";
import { SAMPLE_LOG_SIZE, TAMPERINGS } from "@/server/orchestrator/explorer/names";
import { SANDBOX } from "./sandbox";

export const tamperSchema = z.object({
  tampering: z.enum(TAMPERINGS),
  entry: z
    .int()
    .min(0)
    .max(SAMPLE_LOG_SIZE - 1),
  erased: z.boolean(),
});

export type TamperTrial = z.infer<typeof tamperSchema>;

// Both keys are made for this process and never stored. The key store plays no part.
const SUBJECT_KEY = randomBytes(32);
const SIGNER = signerOf(SANDBOX, randomBytes(32));
const SEALED = encrypt(SUBJECT_KEY, "operator@example.com: the earnings call supports it");

const RECORDS: AuditRecord[] = [
  { kind: "decision", says: "ACME closed at $102" },
  { kind: "intent", says: "Buy 60 ACME" },
  { kind: "verdict", says: "60 need a person" },
  { kind: "human", says: "Approved 60", note: SEALED },
  { kind: "order", says: "Sent 60 ACME" },
  { kind: "fill", says: "Bought 60 ACME" },
].map((record) => ({ ...record, at: "2021-01-04T21:00:00.000Z" }));

const chained = (records: AuditRecord[]): string[] => extendChain(SANDBOX, { size: 0, head: null }, records).entries;

const LINES = chained(RECORDS);
const CHECKPOINT = signCheckpoint(SANDBOX, { size: LINES.length, root: rootOf(LINES.map(leafHash)) }, SIGNER);

function tampered({ tampering, entry }: TamperTrial): string[] {
  const forged = chained(
    RECORDS.map((record, index) =>
      index === entry ? { ...record, says: String(record.says).replace(/\d+/, "900") } : record,
    ),
  );
  const pair = Math.min(entry, LINES.length - 2);
  return {
    none: LINES,
    edit: LINES.toSpliced(entry, 1, ...forged.slice(entry, entry + 1)),
    delete: LINES.toSpliced(entry, 1),
    swap: LINES.toSpliced(pair, 2, ...LINES.slice(pair, pair + 2).reverse()),
    cut: LINES.slice(0, entry),
    rewrite: forged,
  }[tampering];
}

export interface Tampered {
  entries: { index: number; kind: string; says: string; hash: string; prev: string | null; isChanged: boolean }[];
  root: string;
  signedRoot: string;
  finding: Finding | null;
  /** What the approver wrote: as stored, and as read with their key, if that still exists. */
  note: { sealed: string; text: string | null };
}

export async function tryTampering(trial: TamperTrial): Promise<Tampered> {
  const lines = tampered(trial);
  const signed = openCheckpoint(CHECKPOINT.note, SIGNER);
  const { finding } = await verifyLog({ name: SANDBOX, entries: [lines], signed });
  return {
    entries: lines.map((line) => {
      const { index, kind, says, prev } = parseEntry(line, SANDBOX);
      return { index, kind, says: String(says), prev, hash: leafHash(line), isChanged: line !== LINES[index] };
    }),
    root: rootOf(lines.map(leafHash)),
    signedRoot: signed.root,
    finding,
    note: { sealed: SEALED, text: decrypt(trial.erased ? undefined : SUBJECT_KEY, SEALED) },
  };
}
