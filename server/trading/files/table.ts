import { type RecordVisitor, scanRecords } from "./csv";
import { type DateOrder, settleDateOrder, YEAR_LAST } from "./date-order";
import { withoutClock } from "./dates";
import { type Column, type ColumnChoices, columnsOf, findHeader, type Header, type TableShape } from "./header";
import { type DecimalMark, decimalMarkShownBy, parseNumber } from "./numbers";
import { quoted, refusal, type SourceFile } from "./source-file";

/** Rows of tickers or units that may stand between the header and the data. */
const MAX_SUBHEADINGS = 3;

/** What a person can say about a file that does not explain itself. */
export interface TableOptions<Name extends string> {
  dateOrder?: DateOrder;
  decimal?: DecimalMark;
  columns?: ColumnChoices<Name>;
}

/** A file's layout, and the spellings that hold for all of it. */
export class Table<Name extends string> {
  readonly header: Header<Name>;
  readonly subheadings: string[][] = [];
  /** Null when no number in the file shows it. */
  readonly decimal: DecimalMark | null;
  /** The line that showed the decimal mark. */
  decimalLine: number | null = null;
  private readonly firstDataLine: number;
  private order: DateOrder | null | undefined;

  constructor(
    readonly file: SourceFile,
    private readonly shape: TableShape<Name>,
    /** Null where a person has no way to give any, as for the files of a data folder. */
    readonly options: TableOptions<Name> | null,
  ) {
    this.header = findHeader(file, shape, options?.columns ?? {});
    this.firstDataLine = this.skipSubheadings();
    this.order = options?.dateOrder;
    this.decimal = options?.decimal ?? this.findDecimalMark();
  }

  /** Visits the data rows. One with too many or too few cells would put values under the wrong heading. */
  scan(visit: RecordVisitor): void {
    const { delimiter, headings, positions } = this.header;
    const needed = Math.max(...Object.values<number | undefined>(positions).map(Number)) + 1;
    const width = Math.max(needed, headings.findLastIndex((heading) => heading !== "") + 1);
    scanRecords(this.file, delimiter, this.firstDataLine, (cells, line) => {
      const overflows = cells.length > width && cells.slice(width).some((cell) => cell !== "");
      if (!overflows && cells.length >= needed) return visit(cells, line);
      const advice = overflows ? ` A value that contains ${JSON.stringify(delimiter)} needs quotation marks.` : "";
      const counts = `has ${cells.length} of ${width} cells`;
      const cause = overflows ? `has ${cells.length} cells, but the table has ${width} columns` : counts;
      throw refusal(this.file.name, line, `the row that starts ${quoted(cells[0] ?? "")} ${cause}.${advice}`);
    });
  }

  /** Takes a pass over the file, so it is worked out only when a date needs it. */
  dateOrder(): DateOrder | null {
    if (this.order !== undefined) return this.order;
    const positions = this.positionsOf("date");
    const texts = new Set<string>();
    this.scan((cells) => {
      for (const position of positions) texts.add(withoutClock(cells[position] ?? "").normalize("NFKC"));
      return undefined;
    });
    this.order = settleDateOrder([...texts].filter((text) => YEAR_LAST.test(text)));
    return this.order;
  }

  private positionsOf(kind: Column["kind"]): number[] {
    return columnsOf(this.shape).flatMap(([name, column]) =>
      column.kind === kind ? (this.header.positions[name] ?? []) : [],
    );
  }

  /** Gives the line at which the data starts. */
  private skipSubheadings(): number {
    if (this.header.implied) return this.header.line;
    const dates = this.positionsOf("date");
    const numbers = this.positionsOf("number");
    const isNumber = (cell = ""): boolean => (parseNumber(cell, "point") ?? parseNumber(cell, "comma")) !== null;
    const isSubheading = (cells: string[]): boolean =>
      dates.length > 0 &&
      !dates.some((position) => /\d/.test(cells[position] ?? "")) &&
      !numbers.some((position) => isNumber(cells[position]));
    let nextLine = this.header.line + 1;
    scanRecords(this.file, this.header.delimiter, nextLine, (cells, line) => {
      if (this.subheadings.length === MAX_SUBHEADINGS || !isSubheading(cells)) return "stop";
      this.subheadings.push(cells);
      nextLine = line + 1;
      return undefined;
    });
    return nextLine;
  }

  private findDecimalMark(): DecimalMark | null {
    const positions = this.positionsOf("number");
    let mark: DecimalMark | null = null;
    if (positions.length === 0) return null;
    this.scan((cells, line) => {
      for (const position of positions) mark ??= decimalMarkShownBy(cells[position] ?? "");
      if (mark === null) return undefined;
      this.decimalLine = line;
      return "stop";
    });
    return mark;
  }
}
