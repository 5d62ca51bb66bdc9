import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { readIfPresent, streamDurably, writeDurably } from "@/server/platform/files";

/** Writes private files, and can take all of it back. */
export class HomeChanges {
  private readonly undoing: (() => void)[] = [];

  makeFolder(folder: string): void {
    const first = mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (first) this.undoing.push(() => rmSync(first, { recursive: true, force: true }));
  }

  async write(file: string, content: AsyncIterable<Buffer> | Buffer): Promise<void> {
    this.makeFolder(dirname(file));
    const before = readIfPresent(file);
    this.undoing.push(() => (before ? writeDurably(file, before, renameSync, 0o600) : rmSync(file, { force: true })));
    await streamDurably(file, content, 0o600);
  }

  undo(): void {
    for (const step of this.undoing.toReversed()) step();
  }
}
