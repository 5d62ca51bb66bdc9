import type { Column, TableShape } from "./header";

export const SYMBOL_ALIASES = ["ticker", "sym", "instrument"];

const DATE_ALIASES = [
  "datetime",
  "timestamp",
  "tradedate",
  "day",
  "fecha",
  "datum",
  "data",
  "opentime",
  "time",
  "unix",
];

/** The plain close comes before a last price. An adjusted close is read only when it is asked for. */
const CLOSE_ALIASES = ["closelast", "closeprice", "ultimo", "cierre", "schluss", "zuletzt", "dernier", "last", "price"];

/** Crypto files give `Volume BTC` and then `Volume USDT`, and the first counts units. `Volume MA` is an indicator. */
const VOLUME_ALIASES = ["vol", "volumen", "totaltradedquantity", /^volume(?!ma$)[a-z]{2,5}$/];

const COLUMNS = {
  date: { kind: "date", aliases: DATE_ALIASES },
  time: { kind: "text", optional: true },
  symbol: { kind: "text", optional: true, aliases: SYMBOL_ALIASES },
  open: { kind: "number", aliases: ["openprice", "apertura", "abertura", "eroffnung", "ouv", "ouverture"] },
  high: { kind: "number", aliases: ["highprice", "max", "maximo", "maxima", "hoch", "plushaut"] },
  low: { kind: "number", aliases: ["lowprice", "min", "minimo", "minima", "tief", "plusbas"] },
  close: { kind: "number", aliases: CLOSE_ALIASES },
  volume: { kind: "number", optional: true, aliases: VOLUME_ALIASES },
} satisfies Record<string, Column>;

export type BarColumn = keyof typeof COLUMNS;
export const BAR_COLUMNS = Object.keys(COLUMNS) as BarColumn[];

/** Files with no header run date, perhaps time, open, high, low, close and perhaps volume. */
function impliedHeadings(cells: readonly string[]): string[] | null {
  if (cells.length < 5 || !cells.slice(0, 5).every((cell) => /^-?\d[^;\t|]*$/.test(cell))) return null;
  const hasTime = /^\d\d?:\d\d/.test(cells[1] ?? "");
  const names = ["date", ...(hasTime ? ["time"] : []), "open", "high", "low", "close", "volume"];
  return cells.map((_, index) => names[index] ?? `column ${index + 1}`);
}

export const BAR_SHAPE: TableShape<BarColumn> = { columns: COLUMNS, impliedHeadings };
