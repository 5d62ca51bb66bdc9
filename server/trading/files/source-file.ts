import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { MAX_FILE_MB } from "./limits";

const MAX_LINES = 2_000_000;
const LINE_END_BYTES = [0x0a, 0x0d];

export interface SourceFile {
  /** What messages call the file. */
  name: string;
  bytes: Uint8Array;
}

export function refusal(name: string, line: number | null, cause: string): CountersignError {
  return new CountersignError("invalid", `${name}${line === null ? "" : `, line ${line}`}: ${cause}`);
}

/** A cell as a message shows it: short, and with nothing that a terminal would act on. */
export function quoted(cell: string): string {
  return `"${cell.slice(0, 40).replace(/\p{C}/gu, "?")}${cell.length > 40 ? "…" : ""}"`;
}

export function unreadablePath(path: string, error: unknown): CountersignError {
  const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
  return refusal(path, null, missing ? "there is no such file or folder." : `cannot be read (${messageOf(error)}).`);
}

function checkSize(name: string, bytes: number): void {
  if (bytes > MAX_FILE_MB * 1e6) throw refusal(name, null, `the file is larger than the limit of ${MAX_FILE_MB} MB.`);
}

export async function loadFile(source: string | SourceFile): Promise<SourceFile> {
  const file = typeof source === "string" ? { name: source, bytes: await readBytes(source) } : source;
  checkSize(file.name, file.bytes.length);
  if (!isUtf8(file.bytes)) throw refusal(file.name, null, 'the file is not UTF-8 text. Save it as "CSV UTF-8".');
  if (hasTooManyLines(file.bytes)) {
    throw refusal(file.name, null, `the file has more than the limit of ${MAX_LINES / 1e6} million lines.`);
  }
  return file;
}

function hasTooManyLines(bytes: Uint8Array): boolean {
  return LINE_END_BYTES.some((lineEnd) => {
    let lines = 0;
    for (let at = bytes.indexOf(lineEnd); at >= 0 && lines <= MAX_LINES; at = bytes.indexOf(lineEnd, at + 1)) lines++;
    return lines > MAX_LINES;
  });
}

async function readBytes(path: string): Promise<Uint8Array> {
  const unreadable = (error: unknown): never => {
    throw unreadablePath(path, error);
  };
  const stats = await stat(path).catch(unreadable);
  if (!stats.isFile()) throw refusal(path, null, "this is not a file.");
  checkSize(path, stats.size);
  return readFile(path).catch(unreadable);
}
