import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { projectRoot } from "@/server/platform/project-root";
import { fileNameFrom } from "./bundle";
import { LIMITS } from "./limits";
import type { PolicyFile } from "./policy";

export type { PolicyFile };

/** UTF-8 takes at most this many bytes for each of a string's characters. */
const MAX_BYTES_PER_CHARACTER = 3;

function readText(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error("There is no such file.");
  if (stats.isDirectory()) throw new Error("This is a folder, not a policy file.");
  if (stats.size > LIMITS.fileCharacters * MAX_BYTES_PER_CHARACTER) {
    throw new Error(`The file is over the limit of ${LIMITS.fileCharacters} characters.`);
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
}

/** The file's text, named by its path as the user typed it. */
export function readPolicyFile(path: string): PolicyFile {
  try {
    return { name: path, source: readText(path) };
  } catch (cause) {
    throw new CountersignError("invalid", `${path}: ${messageOf(cause)}`, { cause });
  }
}

/** The YAML files of a folder, each named without its extension. */
export function readPolicyFolder(folder: string): PolicyFile[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new CountersignError("invalid", `${folder}: There is no such folder.`);
  }
  const names = readdirSync(folder).filter((name) => /^[^.].*\.ya?ml$/i.test(name));
  if (names.length > LIMITS.files) {
    throw new CountersignError("invalid", `${folder}: The folder is over the limit of ${LIMITS.files} files.`);
  }
  // Git on Windows checks files out with CRLF, which must not count as a change.
  return names.map((name) => ({
    name: fileNameFrom(name),
    source: readPolicyFile(join(folder, name)).source.replaceAll("\r\n", "\n"),
  }));
}

/** What an install starts with or, from `templates`, what it can add. */
export function shippedFiles(subfolder = ""): PolicyFile[] {
  return readPolicyFolder(join(projectRoot(), "policies", subfolder));
}
