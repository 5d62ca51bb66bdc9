import { randomBytes, randomUUID } from "node:crypto";
import { closeSync, fsyncSync, linkSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { required } from "@/server/platform/errors";
import { makeFolder, prepareHome } from "@/server/platform/home";
import { settings } from "@/server/platform/settings";

export const KEY_BYTES = 32;

export function keysFolder(): string {
  return join(settings().home, "keys");
}

/** Null if there is no such key. Nothing is cached, so a key destroyed by another process is gone here too. */
export function readKey(name: string): Buffer | null {
  try {
    return readFileSync(join(keysFolder(), name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw error;
  }
}

export function readOrCreateKey(name: string): Buffer {
  const key = readKey(name);
  if (key) return key;
  try {
    // A link fails where the file exists, so racing processes all end up with the first one's key.
    publish(name, randomBytes(KEY_BYTES), linkSync);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return required(readKey(name), `key ${name}`);
}

/** Leaves an empty file, so that the name never gets a new key. */
export function emptyKey(name: string): void {
  publish(name, Buffer.alloc(0), renameSync);
}

/** The file appears whole or not at all, and is on disk before anything is encrypted with it. */
function publish(name: string, bytes: Buffer, place: (draft: string, file: string) => void): void {
  prepareHome(settings().home);
  const folder = makeFolder(keysFolder(), 0o700);
  const draft = join(folder, `${randomUUID()}.draft`);
  try {
    writeFileSync(draft, bytes, { mode: 0o600, flush: true });
    place(draft, join(folder, name));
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
