import type { Objection } from "@/server/agents/limits";
import { percent } from "@/server/agents/price-figures";
import { Proposed, Voted } from "@/server/consensus/events";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { notionalOf, type Terms } from "@/server/trading/orders/terms";
import { book } from "@/server/trading/portfolio/book";
import { valuation } from "@/server/trading/portfolio/valuation";
import { type Agent, on } from "@/server/workspace/agent";
import { type Assessment, SignalAssessed, SignalRaised } from "./events";
import { voteOn } from "./signal-vote";

const POSITION_LIMIT = 0.1;
const LOSING_STREAK = 3;
const STREAK_PAUSE_DAYS = 5;
const MAX_DRAWDOWN = 0.1;
/** Cash alone never climbs back to the peak, so a desk that has sold out may start again after this long. */
const DRAWDOWN_PAUSE_DAYS = 20;

/** Rules alone, and none of them holds back an exit. */
export function veto(standing: Assessment["standing"]): Assessment["violations"] {
  const { side, weightAfter, losingStreak, daysSinceLoss, drawdown, isInvested } = standing;
  const violations: Assessment["violations"] = [];
  if (side === "sell") return violations;
  if (weightAfter > POSITION_LIMIT)
    violations.push({
      rule: "position-limit",
      message: `The position would be ${percent(weightAfter)} of NAV, over ${percent(POSITION_LIMIT)}.`,
    });
  if (losingStreak >= LOSING_STREAK && daysSinceLoss < STREAK_PAUSE_DAYS)
    violations.push({ rule: "losing-streak", message: `The last ${losingStreak} sales lost money.` });
  if (drawdown > MAX_DRAWDOWN && (isInvested || daysSinceLoss < DRAWDOWN_PAUSE_DAYS))
    violations.push({ rule: "drawdown", message: `NAV is ${percent(drawdown)} below its peak.` });
  return violations;
}

function standingFor(order: Terms, state: StateReader): Assessment["standing"] {
  const { peakNav, losingStreak, daysSinceLoss } = state.read(book);
  const { nav, exposure, held } = valuation(state);
  const after = notionalOf(order)
    .times(order.side === "buy" ? 1 : -1)
    .plus(exposure.get(order.symbol) ?? 0);
  return {
    side: order.side,
    losingStreak,
    daysSinceLoss,
    isInvested: held.size > 0,
    weightAfter: round(Math.max(0, after.div(nav).toNumber()), 6),
    drawdown: round(Math.max(0, 1 - nav.div(peakNav).toNumber()), 6),
  };
}

export function riskAgent(objection: Objection): Agent {
  return {
    id: "swarm-risk",
    role: "Lists each signal's violations, and vetoes a buy on position size, losing streak or drawdown",
    space: "risk",
    clearance: "confidential",
    publishes: [SignalAssessed, Voted],
    subscriptions: [
      on(SignalRaised, ({ payload: { order } }, context) => {
        const standing = standingFor(order, context.state);
        const vetoes = veto(standing);
        const message = objection(order, context);
        const violations = message ? [...vetoes, { rule: "policy" as const, message }] : vetoes;
        return SignalAssessed.draft({ standing, violations, vetoed: vetoes.length > 0 });
      }),
      on(Proposed, (proposed, { board }) => {
        const { violations } = required(board.read(SignalAssessed, proposed)[0], "assessment").payload;
        return voteOn(violations[0]?.message, "It breaks no limit");
      }),
    ],
  };
}
