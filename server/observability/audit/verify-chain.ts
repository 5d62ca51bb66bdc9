import { type AuditRecord, type ChainHead, leafHash } from "./chain";
import { Broken, entriesNamed } from "./finding";

export interface Entry extends AuditRecord {
  log: string;
  index: number;
  prev: string | null;
}

export function parseEntry(line: string, where: string): Entry {
  try {
    const entry = JSON.parse(line) as Entry;
    if (Number.isInteger(entry.index)) return entry;
  } catch {}
  throw new Broken(where, "It cannot be read as an entry.");
}

/** Follows a log entry by entry, from its start or from a head that is known to be good. */
export class ChainCheck implements ChainHead {
  constructor(
    private readonly log: string,
    public size = 0,
    public head: string | null = null,
  ) {}

  next(line: string): { entry: Entry; leaf: string } {
    const index = this.size;
    const entry = parseEntry(line, `entry ${index}`);
    if (entry.index !== index) {
      throw new Broken(`entry ${index}`, `Entry ${entry.index} stands in its place: entries were removed or moved.`);
    }
    if (entry.log !== this.log) throw new Broken(`entry ${index}`, `It belongs to another log than ${this.log}.`);
    if (entry.prev !== this.head) {
      if (index === 0) throw new Broken("entry 0", "It names an entry before it, though it is the first.");
      throw new Broken(`entry ${index - 1}`, `Its hash is not the one that entry ${index} names: one was changed.`);
    }
    const leaf = leafHash(line);
    this.head = leaf;
    this.size++;
    return { entry, leaf };
  }

  /** `witness` is whatever says that the log is this long. */
  assertReaches(size: number, witness: string): void {
    if (this.size >= size) return;
    throw new Broken(
      entriesNamed(this.size, size - 1),
      `Missing: ${witness} counts ${size} entries, and the log has ${this.size}.`,
    );
  }

  assertEndsAt({ size, head }: ChainHead): void {
    this.assertReaches(size, "the log's head");
    if (this.size > size) throw new Broken(entriesNamed(size, this.size - 1), "Added past the log's head.");
    if (this.head !== head) throw new Broken(`entry ${size - 1}`, "Its hash is not the one at the log's head.");
  }
}
