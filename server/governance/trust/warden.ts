import { GuardrailExhausted } from "@/server/agents/usage";
import { GateChecked, type Review } from "@/server/governance/gates/events";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { demotionRule } from "@/server/governance/policy/autonomy-limits";
import type { DeskEvent, Draft, PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { formatCount } from "@/server/platform/figures";
import { MarketOpened } from "@/server/trading/market/events";
import type { MarketAccess } from "@/server/trading/market/market";
import { tape } from "@/server/trading/market/tape";
import { valuation } from "@/server/trading/portfolio/valuation";
import { Intent } from "@/server/transactions/outcomes";
import { type Agent, on } from "@/server/workspace/agent";
import { LevelSet, levels, rankOf } from "./autonomy";
import { faultsIn } from "./blame";
import { demotion, endOfGrant } from "./level-changes";
import { TrustUpdated, trackRecords } from "./trust";
import { strikes, ViolationRecorded } from "./violations";

const OVERCONFIDENT_DAYS = 3;

type Violation = PayloadOf<typeof ViolationRecorded>;

function violation(fault: Omit<Violation, "session">, state: StateReader): Draft {
  return ViolationRecorded.draft({ ...fault, session: state.read(tape).session });
}

/** The violations that would count toward a demotion today. */
export function strikesAgainst(agent: string, state: StateReader): number {
  const since = state.read(tape).session - demotionRule(policiesInForce(state)).withinDays;
  return (state.read(strikes)[agent] ?? []).filter((session) => session > since).length;
}

function demoteIfDue(agent: string, state: StateReader): Draft | undefined {
  const { violations, withinDays } = demotionRule(policiesInForce(state));
  if (strikesAgainst(agent, state) < violations) return undefined;
  const reason = `${formatCount(violations, "violation")} within ${formatCount(withinDays, "trading day")}`;
  return demotion(rankOf(agent, state), 0, { agent, cause: "violations", reason });
}

function overconfidence(state: StateReader): Draft[] {
  return Object.entries(state.read(trackRecords).agents).flatMap(([agent, { overconfidentIn }]) => {
    if (overconfidentIn.length % OVERCONFIDENT_DAYS !== 0) return [];
    const reason = "It backed a trade at 90% or more and was wrong, three trading days in a row.";
    return overconfidentIn
      .slice(-OVERCONFIDENT_DAYS)
      .map((about) => violation({ agent, kind: "overconfidence", key: String(about), reason, about }, state));
  });
}

function expiredGrants(state: StateReader): Draft[] {
  return Object.entries(state.read(levels))
    .filter(([, { until }]) => until !== null && until <= state.read(tape).session)
    .map(([agent, rank]) => endOfGrant(rank, { agent, cause: "expired", reason: "The grant ran out" }));
}

/** Takes authority away, which needs nobody's approval. Each step lands in the commit of its cause. */
export function warden(market: MarketAccess): Agent {
  function judgeDenial({ payload: review }: DeskEvent<Review>, state: StateReader): Draft | undefined {
    const agent = review.order?.facts.agent.id;
    if (!agent || review.observed) return undefined;
    const theirs = valuation(state).reserving.filter((order) => order.agent !== agent);
    const [fault, ...others] = faultsIn(review, { policies: policiesInForce(state), market: market(state), theirs });
    if (!fault) return undefined;
    const reason = others.length > 0 ? `${fault} It broke ${formatCount(others.length, "other limit")} too.` : fault;
    const key = state.read(intentKeys).byIntent[review.intent] ?? String(review.intent);
    return violation({ agent, kind: "limit", key, reason }, state);
  }

  return {
    id: "warden",
    role: "Records violations, demotes on the third, and ends grants",
    space: "risk",
    clearance: "restricted",
    ratePerMinute: Infinity,
    publishes: [ViolationRecorded, LevelSet],
    subscriptions: [
      on(GateChecked, (checked, { state }) => judgeDenial(checked, state), {
        where: ({ payload }) => payload.stage === "filing" && payload.checks.some(({ verdict }) => verdict === "deny"),
      }),
      on(GuardrailExhausted, ({ source: agent, payload: { key, reason } }, { state }) =>
        violation({ agent, kind: "guardrail", key, reason }, state),
      ),
      on(TrustUpdated, (_, { state }) => overconfidence(state)),
      on(ViolationRecorded, ({ payload }, { state }) => demoteIfDue(payload.agent, state)),
      on(MarketOpened, (_, { state }) => expiredGrants(state)),
    ],
  };
}

/** The keys of today's intents. A denial closes its decision, and the intent goes with it, before the warden hears. */
export const intentKeys = defineProjection<{ byIntent: Record<number, string> }>(
  "intent-keys",
  () => ({ byIntent: {} }),
  (on) => [
    on(Intent, ({ byIntent }, { seq, payload }) => {
      byIntent[seq] = payload.key;
    }),
    on(MarketOpened, (state) => {
      state.byIntent = {};
    }),
  ],
);
