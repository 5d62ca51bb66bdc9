import type { DeskEvent, Draft } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { rulesFor } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { inLots, termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed, decisionOf } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import type { Context } from "@/server/workspace/agent";

/** Answers the gate's `SentBack` with the same order at half the size. */
export function refile(sentBack: DeskEvent, { state }: Context): Draft {
  const { payload, confidence } = required(decisionOf(sentBack, state)?.intents.at(-1), "intent");
  const terms = termsSchema.parse(payload.action);
  const half = inLots(decimal(terms.quantity).div(2), rulesFor(state, terms.symbol));
  if (half.isZero()) return DecisionClosed.draft({ result: "denied", reason: "Sent back, and too small to halve" });
  const action = { ...terms, quantity: half.toString() };
  return Intent.draft({ ...payload, action, revision: payload.revision + 1 }, { confidence: confidence ?? 0 });
}
