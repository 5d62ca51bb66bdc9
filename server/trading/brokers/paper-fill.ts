import type { Bar } from "@/server/trading/market/rows";
import { Decimal, decimal } from "@/server/trading/money";
import { feeOn, isWithinLimit, SLIPPAGE, type Terms, worsened } from "@/server/trading/orders/terms";

const MAX_SHARE_OF_VOLUME = "0.01";

interface PaperFill {
  quantity: string;
  price: string;
  fee: string;
}

/** At the open plus slippage if that is within the limit, else at the limit if the day's range reaches it. */
function fillPrice(terms: Terms, bar: Bar): Decimal | null {
  const { side, limitPrice } = terms;
  const slipped = worsened(decimal(bar.open), side, SLIPPAGE);
  const atOpen = bar.open >= 1 ? slipped.toDecimalPlaces(4) : slipped.toSignificantDigits(6);
  if (isWithinLimit(terms, atOpen)) return atOpen;
  return isWithinLimit(terms, side === "buy" ? bar.low : bar.high) ? decimal(limitPrice) : null;
}

/** What a day order gets from a day's bar, and why it got no more. */
export function matchOrder(terms: Terms, bar: Bar): { fill: PaperFill | null; shortfall: string | null } {
  const price = fillPrice(terms, bar);
  if (!price) return { fill: null, shortfall: "The day's range did not reach the limit price" };

  const available = bar.volume === null ? terms.quantity : decimal(bar.volume).times(MAX_SHARE_OF_VOLUME).floor();
  const quantity = Decimal.min(terms.quantity, available);
  const fill = { quantity: quantity.toString(), price: price.toString(), fee: feeOn(quantity.times(price)).toFixed(2) };
  return {
    fill: quantity.isZero() ? null : fill,
    shortfall: quantity.eq(terms.quantity) ? null : "A fill takes at most 1% of the day's volume",
  };
}
