import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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

function flushFolder(folder: string): void {
  const handle = openSync(folder, "r");
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}
