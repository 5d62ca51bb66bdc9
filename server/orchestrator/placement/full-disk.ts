import type { Post } from "./roster";

/** In case a desk has nothing more to commit, as when its market has closed. */
const FORGET_AFTER_MS = 120_000;

/**
 * Whether the database's disk is full. Only a failed commit shows it, and small writes may still fit, so it counts as
 * full until each desk that failed has stored another event.
 */
export class FullDisk {
  private readonly stuck = new Map<string, { since: number; lastSeq?: number }>();

  stopped(desk: string, now: number): void {
    this.stuck.set(desk, { since: now });
  }

  persists(posts: readonly Post[], now: number): boolean {
    for (const [name, failure] of this.stuck) {
      const lastSeq = posts.find((post) => post.name === name)?.lastSeq;
      failure.lastSeq ??= lastSeq;
      if (lastSeq === undefined || lastSeq !== failure.lastSeq || now - failure.since > FORGET_AFTER_MS)
        this.stuck.delete(name);
    }
    return this.stuck.size > 0;
  }
}
