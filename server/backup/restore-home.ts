import { existsSync, lstatSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { checkpointsFolder } from "@/server/observability/audit/notary";
import { keysFolder, readKey } from "@/server/observability/keys/key-files";
import { INSTALL_KEY } from "@/server/observability/keys/secrets";
import { CountersignError } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";
import type { Archive } from "./archive";
import type { HomeChanges } from "./home-changes";
import { OWN_FILES } from "./own-files";

export function keyNames(archive: Archive): string[] {
  return archive.list("keys").map((name) => basename(name));
}

export function storedKey(archive: Archive, name: string): Promise<Buffer> {
  return buffer(archive.read(`keys/${name}`));
}

/**
 * Whether the home holds the install's own key store, as it does when only the database was lost. Throws if it holds
 * another's. A key with which nothing was sealed or signed belongs to nobody yet.
 */
export async function holdsItsKeys(archive: Archive): Promise<boolean> {
  if (readKey(INSTALL_KEY)?.equals(await storedKey(archive, INSTALL_KEY)))
    return keyNames(archive).every((name) => readKey(name) !== null);
  const names = existsSync(keysFolder()) ? readdirSync(keysFolder()) : [];
  const hasSealed = names.some((name) => name.endsWith(".key") && name !== INSTALL_KEY);
  if (!hasSealed && !existsSync(checkpointsFolder(""))) return false;
  throw new CountersignError(
    "conflict",
    `${settings().home} holds the keys of another install, and a restore never overwrites one. Set COUNTERSIGN_HOME to a new folder.`,
  );
}

/** A key that is in the home stays, since it may have been destroyed since. One of `destroyed` never reaches the disk. */
export async function restoreKeys(archive: Archive, home: HomeChanges, destroyed: readonly string[]): Promise<void> {
  for (const name of new Set([...keyNames(archive), ...destroyed])) {
    if (readKey(name) !== null) continue;
    await home.write(
      join(keysFolder(), name),
      destroyed.includes(name) ? Buffer.alloc(0) : await storedKey(archive, name),
    );
  }
}

export async function restoreCheckpoints(archive: Archive, home: HomeChanges, branch: string): Promise<void> {
  const folder = checkpointsFolder(branch);
  home.makeFolder(folder);
  for (const name of archive.list("checkpoints")) await home.write(join(folder, basename(name)), archive.read(name));
}

/** A file or data folder that the home already has stays whole, and is returned. So nothing is written through its links. */
export async function restoreOwnFiles(archive: Archive, home: HomeChanges): Promise<string[]> {
  const pathOf = (name: string): string => join(settings().home, name);
  const itemOf = (name: string): string => name.split("/", 2).join("/");
  const names = OWN_FILES.flatMap((path) => archive.list(path));
  const kept = new Set(names.map(itemOf).filter((item) => lstatSync(pathOf(item), { throwIfNoEntry: false })));
  for (const name of names) if (!kept.has(itemOf(name))) await home.write(pathOf(name), archive.read(name));
  return [...kept];
}
