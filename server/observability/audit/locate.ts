import { leafHash } from "./chain";
import { Frontier, type Span } from "./merkle";
import { BLOCK } from "./stored-tree";
import type { Pages } from "./verify-events";

/**
 * Where a log that fails its signed root first differs from the blocks that were hashed at signing. Those hashes are
 * not signed, so this is a hint. Undefined if they give none.
 */
export async function firstChangedBlock(
  entries: Pages<string>,
  blocks: readonly string[],
  size: number,
): Promise<Span | undefined> {
  let block = new Frontier();
  let start = 0;
  for await (const page of entries) {
    for (const line of page) {
      block.add(leafHash(line));
      if (block.size < BLOCK || start >= blocks.length * BLOCK) continue;
      if (block.root !== blocks[start / BLOCK]) return { start, end: start + BLOCK };
      block = new Frontier();
      start += BLOCK;
    }
  }
  return start > 0 && start < size && size - start < BLOCK ? { start, end: size } : undefined;
}
