import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { CountersignError } from "@/server/platform/errors";
import { settings } from "@/server/platform/settings";

/** The only place from which the console reads market data. Whoever runs the host decides what is in it. */
export function dataDirectory(): string {
  return join(settings().home, "data");
}

export async function dataFolders(): Promise<string[]> {
  const entries = existsSync(dataDirectory()) ? await readdir(dataDirectory(), { withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isFile() || entry.name.startsWith(".") ? [] : [entry.name])).sort();
}

/** A name counts only if the directory lists it, so no path can lead elsewhere. */
export async function dataFolderPath(name: string): Promise<string> {
  if ((await dataFolders()).includes(name)) return join(dataDirectory(), name);
  throw new CountersignError("not-found", `The data directory has no folder named ${name}.`);
}
