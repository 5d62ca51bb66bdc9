import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { rulesFor } from "@/server/trading/market/tape";
import { type Amount, decimal } from "@/server/trading/money";
import { inLots, misfit, type Terms } from "@/server/trading/orders/terms";
import { APPROVE, PersonAnswered, type RequestAnswer, requests } from "./requests";
import { tradeDetailOf } from "./trade-request";

function assertReduces(quantity: Amount, asked: Terms, state: StateReader): void {
  const rules = rulesFor(state, asked.symbol);
  if (!inLots(decimal(quantity), rules).eq(quantity) || decimal(quantity).gte(asked.quantity)) {
    const step = rules && rules.lot !== "1" ? `a multiple of ${rules.lot}` : "a whole number";
    throw new CountersignError("invalid", `A reduced quantity must be ${step} below ${asked.quantity}.`);
  }
  const problem = misfit({ ...asked, quantity }, rules);
  if (problem) throw new CountersignError("invalid", problem);
}

/** A person's answer as an event, or the reason why it cannot count. */
export function answerDraft(answer: RequestAnswer, state: StateReader): Draft {
  const request = state.read(requests)[answer.request];
  if (!request) throw new CountersignError("conflict", "This request is no longer open.");
  if (answer.shown !== request.ref.hash)
    throw new CountersignError("conflict", "This is not the request that you were shown.");
  if (!request.options.includes(answer.choice)) {
    throw new CountersignError("invalid", `The answer must be one of: ${request.options.join(", ")}.`);
  }
  if (answer.choice === APPROVE && request.answers.some(({ by }) => by === answer.by)) {
    throw new CountersignError("conflict", "You have approved this already. It needs another person.");
  }
  if (answer.amount !== undefined) {
    if (request.topic !== "trade" || answer.choice !== APPROVE)
      throw new CountersignError("invalid", "Only the approval of a trade can reduce its quantity.");
    assertReduces(answer.amount, tradeDetailOf(request).terms, state);
  }
  const selfApproved = answer.selfApproved && answer.choice === APPROVE && request.approvers > 1 ? true : undefined;
  return PersonAnswered.draft({ ...answer, selfApproved }, { causedBy: [request.ref] });
}
