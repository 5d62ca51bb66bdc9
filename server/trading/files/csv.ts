import { CsvError, Parser } from "csv-parse";
import { refusal, type SourceFile } from "./source-file";

const MAX_ROW_BYTES = 100_000;
const MAX_COLUMNS = 1000;

/** Returning "stop" ends the scan. */
export type RecordVisitor = (cells: string[], line: number) => "stop" | undefined;

const STOPPED = Symbol("stopped");

/**
 * Hands each row to a visitor as it is parsed. The parser's own `on_record` would do, but it builds a context for
 * each row, which costs 150 MB over a million rows.
 */
class VisitingParser extends Parser {
  /** The last line that was read whole. */
  lastLine: number;
  private overcount = 0;

  constructor(
    private readonly file: SourceFile,
    delimiter: string,
    fromLine: number,
    private readonly visit: RecordVisitor,
  ) {
    super({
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
    });
    this.lastLine = fromLine - 1;
  }

  run(): void {
    const rethrow = (error?: Error | null): void => {
      if (error) throw error;
    };
    const { buffer, byteOffset, length } = this.file.bytes;
    this._transform(Buffer.from(buffer, byteOffset, length), "utf8", rethrow);
    this._flush(rethrow);
  }

  override push(record: string[] | null): boolean {
    // The parser counts a Windows line end inside quotation marks as two lines.
    if (record && this.info.lines - this.overcount > this.lastLine + 1) {
      this.overcount += record.join().split("\r\n").length - 1;
    }
    this.lastLine = this.info.lines - this.overcount;
    const cells = record?.map((cell) => cell.trim()) ?? [];
    if (cells.some((cell) => cell !== "") && this.visit(cells, this.lastLine) === "stop") throw STOPPED;
    return true;
  }
}

/** Visits each row that has anything in it, without keeping it, so memory does not grow with the file. */
export function scanRecords(file: SourceFile, delimiter: string, fromLine: number, visit: RecordVisitor): void {
  const parser = new VisitingParser(file, delimiter, fromLine, visit);
  try {
    parser.run();
  } catch (error) {
    if (error === STOPPED) return;
    if (!(error instanceof CsvError)) throw error;
    const cause =
      error.code === "CSV_MAX_RECORD_SIZE"
        ? `the row is longer than ${MAX_ROW_BYTES / 1000} kB, or a quotation mark is never closed.`
        : "a quotation mark is never closed.";
    throw refusal(file.name, parser.lastLine + 1, cause);
  }
}
