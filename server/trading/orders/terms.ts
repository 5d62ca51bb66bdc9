import { z } from "zod";
import { type Amount, Decimal, decimal, positiveAmountSchema } from "@/server/trading/money";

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

/** 2% beyond the last price, rounded toward it so that it never lies further away. */
export function limitPriceFor(lastPrice: number, side: Side): Amount {
  const price = worsened(decimal(lastPrice), side, LIMIT_BAND);
  const towardLast = side === "buy" ? Decimal.ROUND_DOWN : Decimal.ROUND_UP;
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
