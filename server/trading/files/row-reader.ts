import type { CountersignError } from "@/server/platform/errors";
import type { Day } from "@/server/trading/market/rows";
import { DateReader, type Stamp } from "./dates";
import { decimalMarkShownBy, isBlank, parseNumber } from "./numbers";
import { quoted, refusal } from "./source-file";
import type { Table } from "./table";
import { cleanText, parseSymbol, SYMBOL_RULE } from "./text";

const LARGEST_NUMBER = 1e18;
const LONGEST_SPELLING = 64;
const KEYWORD = /^(?=.{1,40}$)[\p{L}\p{N}]+(?:[-_. ][\p{L}\p{N}]+)*$/u;

/** Gives the cells of the current row as typed values, or refuses with the file, the line and the cause. */
export class RowReader<Name extends string> {
  line = 0;
  private cells: string[] = [];
  private dateCell = "";
  private readonly symbols = new Map<string, string>();
  private readonly dates = new DateReader(() => {
    const order = this.table.dateOrder();
    if (order) return order;
    throw this.refusal(
      `the date ${quoted(this.dateCell)} could have the day or the month first, and the other dates do not settle it. ` +
        "Write dates as YYYY-MM-DD.",
      "--date-order dmy or --date-order mdy",
    );
  });

  constructor(private readonly table: Table<Name>) {}

  forEachRow(visit: () => void): void {
    this.table.scan((cells, line) => {
      this.cells = cells;
      this.line = line;
      visit();
      return undefined;
    });
  }

  /** `option` is the command-line option that would also settle it. */
  refusal(cause: string, option?: string): CountersignError {
    return refusal(
      this.table.file.name,
      this.line,
      option && this.table.options ? `${cause} Or use ${option}.` : cause,
    );
  }

  /** Empty if the file lacks the column. */
  cell(name: Name): string {
    const position = this.table.header.positions[name];
    return position === undefined ? "" : (this.cells[position] ?? "");
  }

  optionalText(name: Name, maxLength: number): string | null {
    return cleanText(this.cell(name), maxLength) || null;
  }

  /** A name that code looks for, such as `ust_10y`, in lower case. */
  keyword(name: Name): string {
    const keyword = cleanText(this.cell(name), 100).normalize("NFKC").toLowerCase();
    if (KEYWORD.test(keyword)) return keyword;
    throw this.unreadable(name, "a name", "A name has up to 40 letters and digits, which _ - . or a space may join.");
  }

  symbol(name: Name): string {
    const cell = this.cell(name);
    const symbol = this.symbols.get(cell) ?? parseSymbol(cell);
    if (symbol === null) throw this.unreadable(name, "a symbol", SYMBOL_RULE);
    this.symbols.set(cell, symbol);
    return symbol;
  }

  /** `clock` is a time of day from another column. */
  stamp(name: Name, clock = ""): Stamp {
    this.dateCell = clock === "" ? this.cell(name) : `${this.cell(name)} ${clock}`;
    const stamp = this.dateCell.length > LONGEST_SPELLING ? null : this.dates.read(this.dateCell);
    if (stamp) return stamp;
    const advice = "Write dates as YYYY-MM-DD, with all four digits of the year.";
    throw this.unreadable(name, "a date", advice, this.dateCell);
  }

  day(name: Name): Day {
    return this.stamp(name).day;
  }

  optionalNumber(name: Name): number | null {
    return isBlank(this.cell(name)) ? null : this.number(name);
  }

  number(name: Name): number {
    const cell = this.cell(name);
    const { decimal, decimalLine } = this.table;
    const value = cell.length > LONGEST_SPELLING ? null : parseNumber(cell, decimal ?? "point");
    if (value === null) {
      const usesOtherMark = decimalLine !== null && decimalMarkShownBy(cell) !== null;
      throw this.unreadable(name, "a number", usesOtherMark ? `Line ${decimalLine} uses a decimal ${decimal}.` : "");
    }
    if (Math.abs(value) > LARGEST_NUMBER) throw this.refusal(`${name} ${quoted(cell)} is too large.`);
    // With no other sign, 1.234 is a decimal, except between semicolons, which go with decimal commas.
    if (decimal === null && (this.table.header.delimiter === ";" ? /[.,]/ : /,/).test(cell)) {
      throw this.refusal(
        `${name} ${quoted(cell)} could have a decimal mark or a thousands mark, and the other numbers do not settle it. ` +
          "Remove thousands marks and add a zero to decimals.",
        "--decimal point or --decimal comma",
      );
    }
    return value;
  }

  private unreadable(name: Name, expected: string, advice = "", cell = this.cell(name)): CountersignError {
    if (cell === "") return this.refusal(`${name} is empty.`);
    return this.refusal(`${name} ${quoted(cell)} is not ${expected}. ${advice}`.trim());
  }
}
