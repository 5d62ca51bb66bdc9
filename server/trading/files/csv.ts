import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { CsvError, parse } from "csv-parse/sync";
import { CountersignError, messageOf } from "@/server/platform/errors";

const MAX_FILE_MB = 200;
const MAX_ROWS = 2_000_000;
const MAX_ROW_BYTES = 100_000;
const MAX_COLUMNS = 1000;

export interface SourceFile {
  /** What messages call the file. */
  name: string;
  bytes: Uint8Array;
}

/** Returning "stop" ends the scan. */
export type RecordVisitor = (cells: string[], line: number) => "stop" | undefined;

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
  return file;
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

const STOPPED = Symbol("stopped");

/** Visits each row that has anything in it, without keeping it, so memory does not grow with the file. */
export function scanRecords(file: SourceFile, delimiter: string, fromLine: number, visit: RecordVisitor): void {
  let lastLine = fromLine - 1;
  try {
    parse(Buffer.from(file.bytes.buffer, file.bytes.byteOffset, file.bytes.length), {
      delimiter,
      record_delimiter: ["\r\n", "\n", "\r"],
      from_line: fromLine,
      bom: true,
      ltrim: true,
      relax_quotes: true,
      relax_column_count: true,
      skip_empty_lines: true,
      max_record_size: MAX_ROW_BYTES,
      ignore_last_delimiters: MAX_COLUMNS,
      on_record: (record: string[], { lines }): null => {
        if (lines > MAX_ROWS) {
          throw refusal(file.name, null, `the file has more than the limit of ${MAX_ROWS / 1e6} million lines.`);
        }
        lastLine = lines;
        const cells = record.map((cell) => cell.trim());
        if (cells.some((cell) => cell !== "") && visit(cells, lines) === "stop") throw STOPPED;
        return null;
      },
    });
  } catch (error) {
    if (error === STOPPED) return;
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `the row is longer than ${MAX_ROW_BYTES / 1000} kB, or a quotation mark is never closed.`
        : "a quotation mark is never closed.";
    throw refusal(file.name, lastLine + 1, cause);
  }
}
