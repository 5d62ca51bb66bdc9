import { sha256 } from "@/server/platform/hash";

// The tree of RFC 6962. Hashes are hex. Sizes can pass 2^32, so nothing here uses bit operators.

/** The leaves from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export function nodeHash(left: string, right: string): string {
  return sha256(Buffer.from(`01${left}${right}`, "hex"));
}

/** The root over complete subtrees that stand side by side, largest first. */
export function joinPeaks(peaks: readonly string[]): string {
  return peaks.length === 0 ? sha256("") : peaks.reduceRight((right, left) => nodeHash(left, right));
}

/** The right edge of a growing tree, which is all that it takes to add leaves and know the root. */
export class Frontier {
  constructor(
    public size = 0,
    private readonly peaks: string[] = [],
  ) {}

  /** `onSubtree` hears of each complete subtree that this leaf finishes. */
  add(leaf: string, onSubtree?: (span: Span, hash: string) => void): void {
    const end = ++this.size;
    let hash = leaf;
    for (let width = 2; end % width === 0; width *= 2) {
      hash = nodeHash(this.peaks.pop() as string, hash);
      onSubtree?.({ start: end - width, end }, hash);
    }
    this.peaks.push(hash);
  }

  get root(): string {
    return joinPeaks(this.peaks);
  }
}

export function rootOf(leaves: readonly string[]): string {
  const tree = new Frontier();
  for (const leaf of leaves) tree.add(leaf);
  return tree.root;
}

function powerOfTwoUpTo(limit: number): number {
  let power = 1;
  while (power * 2 <= limit) power *= 2;
  return power;
}

/** The complete subtrees that make up a node of the tree, largest first. */
export function peaksOf({ start, end }: Span): Span[] {
  if (start === end) return [];
  const middle = start + powerOfTwoUpTo(end - start);
  return [{ start, end: middle }, ...peaksOf({ start: middle, end })];
}

/** Walks from the root toward a leaf until `isGoal`. The siblings that it passed come back lowest first. */
function descend(leaf: number, size: number, isGoal: (node: Span) => boolean): { node: Span; siblings: Span[] } {
  const siblings: Span[] = [];
  let node = { start: 0, end: size };
  while (!isGoal(node)) {
    const middle = node.start + powerOfTwoUpTo(node.end - node.start - 1);
    const left = { start: node.start, end: middle };
    const right = { start: middle, end: node.end };
    siblings.unshift(leaf < middle ? right : left);
    node = leaf < middle ? left : right;
  }
  return { node, siblings };
}

/** The nodes whose hashes prove that a leaf is in the tree. */
export function inclusionPath(index: number, size: number): Span[] {
  return descend(index, size, ({ start, end }) => end - start === 1).siblings;
}

/** The nodes whose hashes prove that a tree only grew. An older tree that is itself a node is left out, as its root is known. */
export function consistencyPath(oldSize: number, newSize: number): Span[] {
  const { node, siblings } = descend(oldSize - 1, newSize, ({ end }) => end === oldSize);
  return node.start === 0 ? siblings : [node, ...siblings];
}

export interface TreeHead {
  size: number;
  root: string;
}

export const isHash = (text: string): boolean => /^[0-9a-f]{64}$/.test(text);

function isLeafOf(index: number, size: number): boolean {
  return Number.isSafeInteger(index) && Number.isSafeInteger(size) && index >= 0 && index < size;
}

export function provesInclusion(leaf: string, index: number, proof: readonly string[], tree: TreeHead): boolean {
  if (!isLeafOf(index, tree.size) || ![leaf, ...proof].every(isHash)) return false;
  const path = inclusionPath(index, tree.size);
  if (path.length !== proof.length) return false;
  const climb = (hash: string, sibling: string, step: number): string =>
    (path[step] as Span).start < index ? nodeHash(sibling, hash) : nodeHash(hash, sibling);
  return proof.reduce(climb, leaf) === tree.root;
}

export function provesConsistency(older: TreeHead, newer: TreeHead, proof: readonly string[]): boolean {
  if (!isLeafOf(older.size - 1, newer.size) || !proof.every(isHash)) return false;
  const path = consistencyPath(older.size, newer.size);
  if (path.length !== proof.length) return false;
  let oldRoot = older.root;
  let newRoot = older.root;
  for (const [step, { start, end }] of path.entries()) {
    const hash = proof[step] as string;
    if (end === older.size) [oldRoot, newRoot] = [hash, hash];
    else if (start >= older.size) newRoot = nodeHash(newRoot, hash);
    else [oldRoot, newRoot] = [nodeHash(hash, oldRoot), nodeHash(hash, newRoot)];
  }
  return oldRoot === older.root && newRoot === newer.root;
}
