import { z } from "zod";
import { type Amount, amountSchema, Decimal, decimal, positiveAmountSchema } from "@/server/trading/money";

export const SLIPPAGE = "0.0005";
export const COMMISSION = "0.001";
const LIMIT_BAND = "0.02";

export const sideSchema = z.enum(["buy", "sell"]);

export type Side = z.infer<typeof sideSchema>;

/** What an order intent asks for. Every order is a limit order for the next trading day. */
export const termsSchema = z.object({
  symbol: z.string().min(1).max(32),
  side: sideSchema,
  quantity: positiveAmountSchema,
  limitPrice: positiveAmountSchema,
});

export type Terms = z.infer<typeof termsSchema>;

export const ORDER_INTENT = "order";

/** A price moved against the trader by `share` of itself. */
export function worsened(price: Decimal, side: Side, share: Amount): Decimal {
  return price.times(side === "buy" ? decimal(1).plus(share) : decimal(1).minus(share));
}

/** Whether a fill at this price keeps to the order's limit. */
export function isWithinLimit(
  { side, limitPrice }: Pick<Terms, "side" | "limitPrice">,
  price: Decimal | Amount | number,
): boolean {
  return side === "buy" ? decimal(price).lte(limitPrice) : decimal(price).gte(limitPrice);
}

export const rulesSchema = z.object({
  /** A quantity is a multiple of this, and a price of `tick`. With no tick, prices are in cents, or finer below $1. */
  lot: positiveAmountSchema,
  tick: positiveAmountSchema.nullable(),
  minQuantity: amountSchema,
  minNotional: amountSchema,
  /** How far beyond the last price a limit is set. */
  band: positiveAmountSchema,
});

/** How an instrument trades on a live desk. A replay has none, and trades whole shares. */
export type TradingRules = z.infer<typeof rulesSchema>;

export type Lots = Omit<TradingRules, "band">;

/** Rounded down to what can be traded. */
export function inLots(quantity: Decimal, rules: TradingRules | undefined): Decimal {
  return rules ? quantity.toNearest(rules.lot, Decimal.ROUND_DOWN) : quantity.floor();
}

/** The least that the venue takes in one order at this price. */
export function leastQuantity(price: Amount, rules: TradingRules | undefined): Decimal {
  if (!rules) return decimal(1);
  const least = Decimal.max(rules.lot, rules.minQuantity, decimal(rules.minNotional).div(price));
  return least.toNearest(rules.lot, Decimal.ROUND_UP);
}

/** Why the venue would not take these terms, if so. */
export function misfit({ symbol, side, quantity, limitPrice }: Terms, rules: TradingRules | undefined): string | null {
  // A split can leave a fraction of a share, which must still be sellable.
  if (!rules) return side === "buy" && !decimal(quantity).isInteger() ? "A buy must be for whole shares." : null;
  if (!decimal(quantity).mod(rules.lot).isZero()) return `${symbol} trades in multiples of ${rules.lot}.`;
  if (rules.tick && !decimal(limitPrice).mod(rules.tick).isZero())
    return `${symbol} is priced in steps of ${rules.tick}.`;
  const least = leastQuantity(limitPrice, rules);
  return least.gt(quantity) ? `At this price, the least order in ${symbol} is ${least}.` : null;
}

/** 2% beyond the last price, or the instrument's own band, rounded toward it so that it never lies further away. */
export function limitPriceFor(lastPrice: number, side: Side, rules?: TradingRules): Amount {
  const price = worsened(decimal(lastPrice), side, rules?.band ?? LIMIT_BAND);
  const towardLast = side === "buy" ? Decimal.ROUND_DOWN : Decimal.ROUND_UP;
  if (rules?.tick) return price.toNearest(rules.tick, towardLast).toString();
  return (lastPrice >= 1 ? price.toDecimalPlaces(2, towardLast) : price.toSignificantDigits(4, towardLast)).toString();
}

export function feeOn(notional: Decimal): Decimal {
  return notional.times(COMMISSION).toDecimalPlaces(2);
}

export function notionalOf({ quantity, limitPrice }: Pick<Terms, "quantity" | "limitPrice">): Decimal {
  return decimal(quantity).times(limitPrice);
}

/** The cash that the order takes (or, negative, brings) if it fills in full at its limit, with the fee. */
export function worstCaseCost(terms: Omit<Terms, "symbol">): Decimal {
  const notional = notionalOf(terms);
  return (terms.side === "buy" ? notional : notional.negated()).plus(feeOn(notional));
}
