export type DecimalMark = "point" | "comma";

const PLAIN = /^-?\d+(?:\.\d+)?$/;
const BLANK = /^(?:|-+|null|nan|n\/?a|none)$/i;
const CURRENCY = /^([+-]?)[A-Z]{0,2}\p{Sc}\s*|\s*\p{Sc}$/u;
const SUFFIX_EXPONENTS: Record<string, string> = { k: "3", m: "6", b: "9", t: "12" };

/** Groups are of three digits or, as in India, of two before the last three. */
function spelling(decimal: string, group: string): RegExp {
  const whole = `[1-9]\\d{0,2}(?:${group}\\d{3})+|[1-9]\\d?(?:${group}\\d{2})+${group}\\d{3}|\\d*`;
  return new RegExp(
    `^([+-]?)(?=${decimal}?\\d)(${whole})(?:${decimal}(\\d*))?(?:e([+-]?\\d+)|(?<=\\d) ?([kmbt]))?$`,
    "i",
  );
}

const SPELLINGS = { point: spelling("\\.", "[, '’]"), comma: spelling(",", "[. '’]") };

/** Whether a cell says that there is no value. */
export function isBlank(cell: string): boolean {
  return BLANK.test(cell);
}

/** Reads `$1,234.50`, `1.234,5 €`, `(12)` and `80.22M`. Gives null for anything that is not wholly a number. */
export function parseNumber(cell: string, mark: DecimalMark): number | null {
  if (mark === "point" && PLAIN.test(cell)) return Number(cell) + 0;
  const bare = cell
    .normalize("NFKC")
    .replace(/^\((.*)\)$/, "-$1")
    .replace("−", "-")
    .replace(CURRENCY, "$1");
  const match = SPELLINGS[mark].exec(bare);
  if (!match) return null;
  const [, sign, whole = "", fraction = "", exponent, suffix = ""] = match;
  // Scaling in the text keeps 80.22M exact.
  const power = exponent ?? SUFFIX_EXPONENTS[suffix.toLowerCase()] ?? "0";
  return Number(`${sign}0${whole.replace(/\D/g, "")}.${fraction}e${power}`) + 0;
}

/** The only mark under which the cell is a number: `1,5` settles it, while `1,500` and `15` do not. */
export function decimalMarkShownBy(cell: string): DecimalMark | null {
  const withPoint = parseNumber(cell, "point") !== null;
  const withComma = parseNumber(cell, "comma") !== null;
  if (withPoint === withComma) return null;
  return withPoint ? "point" : "comma";
}
