import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { rulesFor } from "@/server/trading/market/tape";
import { type Amount, Decimal, decimal } from "@/server/trading/money";
import type { Terms } from "@/server/trading/orders/terms";
import { leastQuantity, misfit } from "@/server/trading/orders/terms";
import type { Context } from "@/server/workspace/agent";

/** Asks the gate, without filing anything, why it would stop this order. Null means that it would not. */
export type Objection = (terms: Terms, context: Context) => string | null;

/** Why the gate would stop even the least order of this kind, such as a restricted name. Filing it would be a violation. */
export function objectionAtAnySize(terms: Terms, objection: Objection, context: Context): string | null {
  const rules = rulesFor(context.state, terms.symbol);
  const least = Decimal.min(terms.quantity, leastQuantity(terms.limitPrice, rules));
  return misfit(terms, rules) ?? objection({ ...terms, quantity: least.toString() }, context);
}

/** The gate wants the proposer to think again. */
export const SentBack = defineEvent({
  name: "gate.sent-back",
  kind: "decision",
  domain: "gate",
  schema: z.object({ to: z.string(), reason: z.string() }),
});

/** The largest whole quantity from `least` to `most` that the limits allow, or the reason why even `least` is not. */
export function largestAllowed(
  least: number,
  most: number,
  objectionTo: (quantity: number) => string | null,
  lot: Amount = "1",
): number | string {
  const objection = objectionTo(least);
  if (objection) return objection;
  if (!objectionTo(most)) return most;
  const quantityOf = (lots: number): number => decimal(lots).times(lot).toNumber();
  let [allowed, refused] = [Math.round(least / Number(lot)), Math.round(most / Number(lot))];
  while (refused - allowed > 1) {
    const middle = Math.floor((allowed + refused) / 2);
    if (objectionTo(quantityOf(middle))) refused = middle;
    else allowed = middle;
  }
  return quantityOf(allowed);
}
