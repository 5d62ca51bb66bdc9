import { Decimal as Base } from "decimal.js";
import { z } from "zod";

/** Wide enough that sums and products of prices and quantities are never rounded, and never in exponent form. */
export const Decimal = Base.clone({ precision: 60, rounding: Base.ROUND_HALF_UP, toExpNeg: -100, toExpPos: 100 });

export type Decimal = Base;

/** Money and quantities are decimal strings in events and state. */
export type Amount = string;

export const amountSchema = z.string().regex(/^-?\d{1,30}(\.\d{1,60})?$/, "Expected a decimal number, as a string");

export const positiveAmountSchema = amountSchema.refine((text) => Number(text) > 0, "Expected more than zero");

export const ZERO: Decimal = new Decimal(0);

export function decimal(value: Base.Value): Decimal {
  return new Decimal(value);
}

export function sum(values: readonly Base.Value[]): Decimal {
  return values.reduce<Decimal>((total, value) => total.plus(value), ZERO);
}

/** A few digits more than a float keeps, which makes a division a third of the work. */
const Short = Decimal.clone({ precision: 21 });

/** Divided as decimals, so that a share which lies exactly on a limit does not round past it. */
export function ratio(part: Base.Value, whole: Base.Value): number {
  return Short.div(part, whole).toNumber();
}

export function cents(value: Base.Value): Amount {
  return decimal(value).toFixed(2);
}
