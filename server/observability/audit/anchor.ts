import { sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { leafHash } from "./chain";
import type { Checkpoint } from "./checkpoint";
import { Broken, entriesNamed } from "./finding";
import { Frontier, isHash, joinPeaks, peaksOf } from "./merkle";
import type { Notary } from "./notary";
import { entryPages, logNamed, readEntries, type StoredLog } from "./stored-log";
import { BLOCK, nodeHashes, type Subtree, saveSubtrees } from "./stored-tree";
import { termsOf } from "./terms";
import { ChainCheck } from "./verify-chain";

/** The tree at the start of the block in which the last checkpoint ends, if the stored subtrees give its root. */
async function resume(tx: Transaction, log: StoredLog, last: Checkpoint): Promise<[Frontier, ChainCheck] | null> {
  const start = last.size - (last.size % BLOCK);
  const whole = peaksOf({ start: 0, end: start });
  const peaks = await nodeHashes(tx, log.id, [...whole, ...peaksOf({ start, end: last.size })]);
  if (start === 0 || !peaks.every(isHash) || joinPeaks(peaks) !== last.root) return null;
  const [before = ""] = await readEntries(tx, log.id, { start: start - 1, end: start });
  return [new Frontier(start, peaks.slice(0, whole.length)), new ChainCheck(log.name, start, leafHash(before))];
}

/** Hashes what is new on top of the signed tree, so the new root is consistent with the last by construction. */
async function grow(tx: Transaction, log: StoredLog, last: Checkpoint | null): Promise<Frontier> {
  const [tree, chain] = (last && (await resume(tx, log, last))) ?? [new Frontier(), new ChainCheck(log.name)];
  const assertExtendsLast = (): void => {
    if (tree.size !== last?.size || tree.root === last.root) return;
    throw new Broken(entriesNamed(0, last.size - 1), "They no longer give the root that was signed.");
  };
  const terms = new Set<string>();
  for await (const page of entryPages(tx, log.id, { start: tree.size, end: log.size })) {
    const subtrees: Subtree[] = [];
    for (const line of page) {
      const { entry, leaf } = chain.next(line);
      for (const term of termsOf(entry)) terms.add(term);
      tree.add(leaf, ({ start, end }, hash) => {
        if (end - start < BLOCK) return;
        subtrees.push({ log: log.id, start, width: end - start, hash, terms: [...terms] });
        terms.clear();
      });
      assertExtendsLast();
    }
    await saveSubtrees(tx, subtrees);
  }
  chain.assertReaches(last?.size ?? 0, "the signed checkpoint");
  chain.assertEndsAt(log);
  return tree;
}

/** Signs a checkpoint over all that a log has committed. Throws `Broken` instead if the log does not extend the last. */
export function anchorLog(db: Database, notary: Notary, name: string): Promise<Checkpoint> {
  return db.transaction(async (tx) => {
    // One signer at a time, from any process, so that a checkpoint is never replaced by an older one.
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`checkpoint ${name}`}, 0))`);
    const last = notary.latest(name);
    const tree = await grow(tx, await logNamed(tx, name), last);
    // A process that was frozen meanwhile has lost the lock, and another may have signed more.
    const latest = notary.latest(name);
    return latest && latest.size >= tree.size ? latest : notary.sign(name, tree);
  });
}
