import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { lastPrice } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { limitPriceFor, ORDER_INTENT, type Terms } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import type { Choice } from "./answers";

const NO_VOTE = { spread: 0, dissent: false, margin: 1 };

/** What was chosen, but for the price. Null for a Hold. */
export function orderOf({ action, ticker, quantity }: Choice): Omit<Terms, "limitPrice"> | null {
  if (action === "HOLD") return null;
  const side = action === "BUY" ? "buy" : "sell";
  return { symbol: required(ticker, "ticker"), side, quantity: decimal(required(quantity, "quantity")).toFixed() };
}

/** The order goes to the gate as it was chosen, at the feed's price. */
export function execute(choice: Choice, key: string, state: StateReader): Draft {
  const order = orderOf(choice);
  if (!order) return DecisionClosed.draft({ result: "no-signal", reason: "The trader chose to hold" });
  const limitPrice = limitPriceFor(required(lastPrice(state, order.symbol), "price").price, order.side);
  return Intent.draft(
    { kind: ORDER_INTENT, key, revision: 0, action: { ...order, limitPrice }, concerns: [], consensus: NO_VOTE },
    { subject: order.symbol, confidence: choice.confidence },
  );
}
