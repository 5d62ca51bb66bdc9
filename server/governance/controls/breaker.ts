import type { Check } from "@/server/governance/check";
import { accountFacts } from "@/server/governance/gates/facts";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { evaluateAccount } from "@/server/governance/policy/evaluate";
import type { Draft } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import type { StateReader } from "@/server/mesh/projection";
import { MarketOpened } from "@/server/trading/market/events";
import { CancelRequested } from "@/server/trading/orders/events";
import { isLive, openOrders } from "@/server/trading/orders/open-orders";
import { Marked, PeakReset } from "@/server/trading/portfolio/book";
import { valuation } from "@/server/trading/portfolio/valuation";
import { IncidentRaised } from "@/server/transactions/incidents";
import { type Agent, on } from "@/server/workspace/agent";
import { ControlImposed, ControlLifted, controls, describeControl, liftDraft, stops } from "./controls";

/** What rules' findings set off beyond their verdict: a halt, a spell of reduce-only, or an incident for a broken rule. */
export function consequencesOf(checks: readonly Check[], state: StateReader): Draft[] {
  const { active } = state.read(controls);
  return checks.flatMap(({ id, verdict: mode, message = "", days, error }): Draft[] => {
    if (error) return [IncidentRaised.draft({ title: "A rule could not be evaluated", detail: message })];
    if (mode !== "halt" && mode !== "reduce-only") return [];
    // A rule that fires again on a later day starts its spell of reduce-only afresh.
    const isInForce = active.some(
      (control) => control.rule?.id === id && control.mode === mode && (mode === "halt" || control.age === 0),
    );
    return isInForce ? [] : [ControlImposed.draft({ mode, by: "rule", rule: { id, message }, days })];
  });
}

export const breaker: Agent = {
  id: "breaker",
  role: "Watches the account for losses, and cancels the orders that a halt covers",
  space: "risk",
  clearance: "restricted",
  ratePerMinute: Infinity,
  publishes: [ControlImposed, ControlLifted, CancelRequested, PeakReset, IncidentRaised],
  subscriptions: [
    on(Marked, (_, { state, time }) =>
      consequencesOf(evaluateAccount(policiesInForce(state), accountFacts(state, valuation(state), time)), state),
    ),
    on(MarketOpened, (_, { state }) =>
      state
        .read(controls)
        .active.filter(({ age, days }) => days !== undefined && age > days)
        .map((control) => liftDraft(control, ["rule"])),
    ),
    on(ControlImposed, (imposed, { state }) => {
      const { id: control = formatId(imposed.desk, imposed.seq) } = imposed.payload;
      return openOrders(state)
        .filter((order) => isLive(order) && !order.cancelling && stops(imposed.payload, order))
        .map(({ id, last }) =>
          CancelRequested.draft(
            { order: id, control, reason: describeControl(imposed.payload) },
            { causedBy: [last, imposed] },
          ),
        );
    }),
    on(ControlLifted, ({ payload }) => (payload.resetsPeak ? PeakReset.draft({}) : undefined)),
  ],
};
