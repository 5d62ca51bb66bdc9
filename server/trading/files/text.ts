import { stripVTControlCharacters } from "node:util";

const SYMBOL = /^(?=.{1,24}$)\^?[A-Z0-9]+(?:[-._/:=&][A-Z0-9]+)*!?$/;

export const SYMBOL_RULE = "A symbol has up to 24 letters and digits, which - . _ / : = & may join.";

/** One line of printable text, cut to `maxLength` characters. */
export function cleanText(cell: string, maxLength: number): string {
  const text = stripVTControlCharacters(cell)
    .replace(/[\p{Cc}\p{Cs}\s]+/gu, " ")
    .trim()
    .normalize("NFC");
  return text.length <= maxLength ? text : `${[...text].slice(0, maxLength - 1).join("")}…`;
}

export function parseSymbol(cell: string): string | null {
  const symbol = cleanText(cell, 100).normalize("NFKC").toUpperCase();
  return SYMBOL.test(symbol) ? symbol : null;
}
