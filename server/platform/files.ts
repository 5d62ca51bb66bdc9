import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

export function readIfPresent(file: string): Buffer | null {
  try {
    return readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

/** `renameSync` replaces a file, and `linkSync` fails where there is one. */
export type PlaceFile = (draft: string, file: string) => void;

/** The file appears whole or not at all, and is on disk when this returns. */
export function writeDurably(file: string, content: Buffer | string, place: PlaceFile, mode: number): void {
  const folder = dirname(file);
  const draft = join(folder, `${randomUUID()}.draft`);
  try {
    writeFileSync(draft, content, { mode, flush: true });
    place(draft, file);
  } finally {
    rmSync(draft, { force: true });
    [folder, dirname(folder)].forEach(flushFolder);
  }
}

/** The same for content of any length. It replaces a file. */
export async function streamDurably(
  file: string,
  content: AsyncIterable<Buffer> | Buffer,
  mode: number,
): Promise<void> {
  const draft = `${file}.${randomUUID()}.draft`;
  try {
    await writeFile(draft, content, { mode, flush: true });
    renameSync(draft, file);
    flushFolder(dirname(file));
  } finally {
    rmSync(draft, { force: true });
  }
}

function flushFolder(folder: string): void {
  const handle = openSync(folder, "r");
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}
