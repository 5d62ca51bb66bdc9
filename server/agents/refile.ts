import type { DeskEvent, Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { rulesFor } from "@/server/trading/market/tape";
import { type Amount, decimal } from "@/server/trading/money";
import { inLots, type Terms, termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed, decisionOf } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import type { Context } from "@/server/workspace/agent";

/** Null where nothing would be left to trade. */
export function halfOf({ symbol, quantity }: Terms, state: StateReader): Amount | null {
  const half = inLots(decimal(quantity).div(2), rulesFor(state, symbol));
  return half.isZero() ? null : half.toString();
}

export function tooSmallToHalve(): Draft {
  return DecisionClosed.draft({ result: "denied", reason: "Sent back, and too small to halve" });
}

/** Answers the gate's `SentBack` with the same order at half the size. */
export function refile(sentBack: DeskEvent, { state }: Context): Draft {
  const { payload, confidence } = required(decisionOf(sentBack, state)?.intents.at(-1), "intent");
  const terms = termsSchema.parse(payload.action);
  const quantity = halfOf(terms, state);
  if (!quantity) return tooSmallToHalve();
  const action = { ...terms, quantity };
  return Intent.draft({ ...payload, action, revision: payload.revision + 1 }, { confidence: confidence ?? 0 });
}
