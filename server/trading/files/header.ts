import { scanRecords } from "./csv";
import { quoted, refusal, type SourceFile } from "./source-file";

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down a file its header may be. */
const HEAD_ROWS = 30;

export interface Column {
  kind: "date" | "number" | "text";
  optional?: boolean;
  /** Other headings that it goes by, best first, in lower case with only letters and digits. */
  aliases?: readonly (string | RegExp)[];
}

export interface TableShape<Name extends string> {
  columns: Record<Name, Column>;
  /** For a table that may come without a header: the headings that its first row implies, if it is data. */
  impliedHeadings?: (cells: readonly string[]) => string[] | null;
}

/** A heading, or a position counted from 1. */
export type ColumnChoices<Name extends string> = Partial<Record<Name, string | number>>;

export interface Header<Name extends string> {
  delimiter: string;
  /** The line of the header, or of the first row where there is none. */
  line: number;
  implied: boolean;
  headings: string[];
  positions: Partial<Record<Name, number>>;
}

/** Drops case, accents, punctuation and a unit in brackets: `<Máximo (EUR)>` becomes `maximo`. */
function plain(heading: string): string {
  return heading
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\([^()]*\)$|[^\p{L}\p{N}]/gu, "");
}

export function columnsOf<Name extends string>(shape: TableShape<Name>): [Name, Column][] {
  return Object.entries(shape.columns) as [Name, Column][];
}

function locate<Name extends string>(
  headings: readonly string[],
  shape: TableShape<Name>,
  choices: ColumnChoices<Name>,
): Header<Name>["positions"] {
  const positions: Header<Name>["positions"] = {};
  const unclaimed = headings.map(plain);
  for (const [name, { aliases = [] }] of columnsOf(shape)) {
    const choice: string | number | undefined = choices[name];
    let position: number | undefined;
    if (typeof choice === "number") position = choice - 1;
    else if (choice !== undefined) position = headings.findIndex((heading) => plain(heading) === plain(choice));
    else {
      position = [plain(name), ...aliases]
        .map((alias) => unclaimed.findIndex((text) => (typeof alias === "string" ? text === alias : alias.test(text))))
        .find((index) => index >= 0);
    }
    if (position === undefined || headings[position] === undefined) continue;
    positions[name] = position;
    unclaimed[position] = "";
  }
  return positions;
}

/** Each of the first rows, read with one delimiter, as if it were the header. */
function candidates<Name extends string>(
  file: SourceFile,
  delimiter: string,
  shape: TableShape<Name>,
  choices: ColumnChoices<Name>,
): Header<Name>[] {
  const rows: { cells: string[]; line: number }[] = [];
  try {
    scanRecords(file, delimiter, 1, (cells, line) => (rows.push({ cells, line }) < HEAD_ROWS ? undefined : "stop"));
  } catch (error) {
    // The wrong delimiter can make quoting look broken. Under the right one, reading the rows reports it.
    if (rows.length === 0 && delimiter === DELIMITERS[0]) throw error;
  }
  const firstData = rows.findIndex(({ cells }) => shape.impliedHeadings?.(cells));
  return rows.slice(0, firstData < 0 ? undefined : firstData + 1).map(({ cells, line }, index) => {
    const implied = index === firstData;
    const headings = (implied && shape.impliedHeadings?.(cells)) || [...cells];
    // yfinance writes Price, Ticker and Date down the column that holds the date.
    const labels = rows[index + 1]?.cells.findIndex((cell) => plain(cell) === "ticker") ?? -1;
    if (/^date(time)?$/i.test(rows[index + 2]?.cells[labels] ?? "")) headings[labels] = "date";
    return { delimiter, line, implied, headings, positions: locate(headings, shape, choices) };
  });
}

function checkHeader<Name extends string>(
  file: SourceFile,
  { line, headings, positions }: Header<Name>,
  shape: TableShape<Name>,
  choices: ColumnChoices<Name>,
): void {
  const missing = columnsOf(shape)
    .filter(([name, { optional }]) => positions[name] === undefined && (!optional || name in choices))
    .map(([name]) => quoted(String(choices[name] ?? name)));
  if (missing.length > 0) {
    const found = headings.slice(0, 15).map(quoted).join(", ");
    const subject = missing.length === 1 ? `column ${missing[0]} is` : `columns ${missing.join(", ")} are`;
    throw refusal(file.name, line, `the ${subject} missing. This line has ${found}.`);
  }
  for (const [name] of columnsOf(shape)) {
    const heading = headings[positions[name] ?? -1];
    if (heading === undefined || typeof choices[name] === "number") continue;
    if (headings.filter((other) => plain(other) === plain(heading)).length > 1) {
      throw refusal(file.name, line, `more than one column is called ${quoted(heading)}. Keep one of them.`);
    }
  }
}

/** The header is the row, under any delimiter, that names most of the columns. What stands above it is a title. */
export function likeliestHeader<Name extends string>(
  file: SourceFile,
  shape: TableShape<Name>,
  choices: ColumnChoices<Name>,
): Header<Name> {
  const named = (header: Header<Name>): number =>
    header.implied
      ? 0
      : Object.keys(header.positions).filter((name) => typeof choices[name as Name] !== "number").length;
  const all = DELIMITERS.flatMap((delimiter) => candidates(file, delimiter, shape, choices));
  const [best] = all.toSorted((a, b) => named(b) - named(a) || b.headings.length - a.headings.length);
  if (!best) throw refusal(file.name, null, "the file is empty.");
  // Headings that are there but unknown must not be taken for a title, or the columns would be guessed.
  const isHeaded = named(best) > 1 || (!best.implied && best.headings.filter(Boolean).length > 3);
  return isHeaded ? best : (all.find(({ implied }) => implied) ?? best);
}

export function findHeader<Name extends string>(
  file: SourceFile,
  shape: TableShape<Name>,
  choices: ColumnChoices<Name>,
): Header<Name> {
  const header = likeliestHeader(file, shape, choices);
  checkHeader(file, header, shape, choices);
  return header;
}
