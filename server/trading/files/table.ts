import { quoted, type RecordVisitor, refusal, type SourceFile, scanRecords } from "./csv";
import { type DateOrder, settleDateOrder, YEAR_LAST } from "./date-order";
import { withoutClock } from "./dates";
import { type Column, type ColumnChoices, columnsOf, findHeader, type Header, type TableShape } from "./header";
import { type DecimalMark, decimalMarkShownBy, parseNumber } from "./numbers";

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
  private firstDataLine = Number.POSITIVE_INFINITY;
  private order: DateOrder | null | undefined;

  constructor(
    readonly file: SourceFile,
    private readonly shape: TableShape<Name>,
    options: TableOptions<Name> = {},
  ) {
    this.header = findHeader(file, shape, options.columns ?? {});
    this.findFirstDataLine();
    this.order = options.dateOrder;
    this.decimal = options.decimal ?? this.findDecimalMark();
  }

  /** Visits the data rows. One with too many or too few cells would put values under the wrong heading. */
  scan(visit: RecordVisitor): void {
    const { delimiter, line: headerLine, headings, positions } = this.header;
    const needed = Math.max(...Object.values<number | undefined>(positions).map(Number)) + 1;
    const width = Math.max(needed, headings.findLastIndex((heading) => heading !== "") + 1);
    scanRecords(this.file, delimiter, headerLine, (cells, line) => {
      if (line < this.firstDataLine) return undefined;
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

  private findFirstDataLine(): void {
    const { delimiter, line: headerLine, implied } = this.header;
    const dates = this.positionsOf("date");
    const numbers = this.positionsOf("number");
    const isNumber = (cell = ""): boolean => (parseNumber(cell, "point") ?? parseNumber(cell, "comma")) !== null;
    const isSubheading = (cells: string[]): boolean =>
      dates.length > 0 &&
      !dates.some((position) => /\d/.test(cells[position] ?? "")) &&
      !numbers.some((position) => isNumber(cells[position]));
    scanRecords(this.file, delimiter, headerLine, (cells, line) => {
      if (line === headerLine && !implied) return undefined;
      if (this.subheadings.length < MAX_SUBHEADINGS && isSubheading(cells)) {
        this.subheadings.push(cells);
        return undefined;
      }
      this.firstDataLine = line;
      return "stop";
    });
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
