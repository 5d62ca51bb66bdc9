import Decimal from "decimal.js";
import { CountersignError } from "@/server/platform/errors";
import type { Unit } from "./facts";

const FIGURE = /^[+-]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)$/;

/** A figure as a form takes it, such as `$8,000.01` or `8%`, as a file spells it. A ratio is typed in percent. */
export function figureFrom(typed: string, unit?: Unit): string {
  const bare = typed.trim().replace(unit === "ratio" ? /\s*%$/ : /^\$\s*/, "");
  if (!FIGURE.test(bare)) {
    const example = unit === "ratio" ? "a percentage, such as 8 or 2.5" : "a number, such as 8,000.50";
    throw new CountersignError("invalid", `“${typed}” cannot be read. Write ${example}.`);
  }
  const digits = bare.replaceAll(",", "");
  return unit === "ratio" ? new Decimal(digits).div(100).toFixed() : digits;
}

export function figureToType(value: number, unit?: Unit): string {
  return new Decimal(value).times(unit === "ratio" ? 100 : 1).toFixed();
}

/** Symbols as they are pasted from a mail or a spreadsheet. */
export function symbolsFrom(typed: string): string[] {
  return [...new Set(typed.toUpperCase().split(/[\s,;"']+/))].filter(Boolean);
}
