import { randomBytes } from "node:crypto";
import { linkSync, renameSync } from "node:fs";
import { join } from "node:path";
import { required } from "@/server/platform/errors";
import { type PlaceFile, readIfPresent, writeDurably } from "@/server/platform/files";
import { makeFolder, prepareHome } from "@/server/platform/home";
import { settings } from "@/server/platform/settings";

export const KEY_BYTES = 32;

export function keysFolder(): string {
  return join(settings().home, "keys");
}

/** Null if there is no such key. Nothing is cached, so a key destroyed by another process is gone here too. */
export function readKey(name: string): Buffer | null {
  return readIfPresent(join(keysFolder(), name));
}

export function readOrCreateKey(name: string, make = (): Buffer => randomBytes(KEY_BYTES)): Buffer {
  const key = readKey(name);
  if (key) return key;
  try {
    // A link fails where the file exists, so racing processes all end up with the first one's key.
    publish(name, make(), linkSync);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return required(readKey(name), `key ${name}`);
}

/** Leaves an empty file, so that the name never gets a new key. */
export function emptyKey(name: string): void {
  publish(name, Buffer.alloc(0), renameSync);
}

/** The key is on disk before anything is encrypted with it. */
function publish(name: string, bytes: Buffer, place: PlaceFile): void {
  prepareHome(settings().home);
  writeDurably(join(makeFolder(keysFolder(), 0o700), name), bytes, place, 0o600);
}
