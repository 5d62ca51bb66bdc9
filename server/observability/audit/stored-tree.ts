import { and, eq, gt, or, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { auditSubtrees } from "@/db/schema/audit";
import { leafHash } from "./chain";
import { joinPeaks, peaksOf, rootOf, type Span } from "./merkle";
import { readEntries } from "./stored-log";

/** The narrowest subtree that is stored. A proof hashes at most two blocks of entries, and looks up the rest. */
export const BLOCK = 256;

export type Subtree = typeof auditSubtrees.$inferSelect;

const widthOf = ({ start, end }: Span): number => end - start;

/** The hashes of nodes of a log's tree, from stored subtrees. Check the result against a signed root before use. */
export async function nodeHashes(db: Database | Transaction, log: number, nodes: readonly Span[]): Promise<string[]> {
  const peaks = nodes.flatMap(peaksOf);
  const wide = peaks
    .filter((peak) => widthOf(peak) >= BLOCK)
    .map((peak) => and(eq(auditSubtrees.width, widthOf(peak)), eq(auditSubtrees.start, peak.start)));
  const stored = await db
    .select()
    .from(auditSubtrees)
    .where(and(eq(auditSubtrees.log, log), or(...wide) ?? sql`false`));

  const blockOf = ({ start }: Span): number => start - (start % BLOCK);
  const blocks = new Map<number, string[]>();
  for (const start of new Set(peaks.filter((peak) => widthOf(peak) < BLOCK).map(blockOf))) {
    blocks.set(start, (await readEntries(db, log, { start, end: start + BLOCK })).map(leafHash));
  }

  const hashOf = (peak: Span): string => {
    const width = widthOf(peak);
    if (width >= BLOCK) return stored.find((row) => row.width === width && row.start === peak.start)?.hash ?? "";
    const offset = peak.start % BLOCK;
    return rootOf(blocks.get(blockOf(peak))?.slice(offset, offset + width) ?? []);
  };
  return nodes.map((node) => joinPeaks(peaksOf(node).map(hashOf)));
}

export async function saveSubtrees(tx: Transaction, subtrees: readonly Subtree[]): Promise<void> {
  if (subtrees.length === 0) return;
  await tx
    .insert(auditSubtrees)
    .values([...subtrees])
    .onConflictDoUpdate({
      target: [auditSubtrees.log, auditSubtrees.width, auditSubtrees.start],
      set: { hash: sql`excluded.hash`, terms: sql`excluded.terms` },
    });
}

/** The hash of each whole block as it was when it was signed, in order. */
export async function blockHashes(db: Database | Transaction, log: number, size: number): Promise<string[]> {
  const { hash, start, width } = auditSubtrees;
  const rows = await db
    .select({ hash })
    .from(auditSubtrees)
    .where(and(eq(auditSubtrees.log, log), eq(width, BLOCK), gt(sql`${size + 1 - BLOCK}`, start)))
    .orderBy(start);
  return rows.map((row) => row.hash);
}
