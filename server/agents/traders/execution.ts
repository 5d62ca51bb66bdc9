import { intentFor, priced } from "@/server/agents/filing";
import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { decimal } from "@/server/trading/money";
import type { Terms } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import type { Choice } from "./answers";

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
  return intentFor(priced(order, state), choice.confidence, { key });
}
