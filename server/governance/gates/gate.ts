import { z } from "zod";
import { NO_DISSENT } from "@/server/agents/filing";
import type { Objection } from "@/server/agents/limits";
import { isParked } from "@/server/consensus/doubts";
import { type Check, strictest } from "@/server/governance/check";
import { controlOver, describeControl } from "@/server/governance/controls/controls";
import { permits } from "@/server/governance/policy/evaluate";
import { gateLimits } from "@/server/governance/policy/settings";
import type { LimitUse } from "@/server/governance/risk/grade";
import { levelOf } from "@/server/governance/trust/autonomy";
import { budgetsInForce, ownBudgetOf } from "@/server/governance/trust/budgets";
import { spentToday } from "@/server/governance/trust/conduct";
import { formatId } from "@/server/mesh/ids";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { exchangeTime } from "@/server/trading/market/calendar";
import type { MarketAccess } from "@/server/trading/market/market";
import { lastPrice, rulesFor } from "@/server/trading/market/tape";
import { decimal } from "@/server/trading/money";
import { ExposureReserved } from "@/server/trading/orders/events";
import { openOrders } from "@/server/trading/orders/open-orders";
import { misfit, ORDER_INTENT, type Terms, termsSchema, worstCaseCost } from "@/server/trading/orders/terms";
import { positionIn } from "@/server/trading/portfolio/book";
import { freeShares, valuation } from "@/server/trading/portfolio/valuation";
import { decisionOf, type IntentEvent } from "@/server/transactions/decisions";
import type { Context } from "@/server/workspace/agent";
import type { Contracts, SpaceName } from "@/server/workspace/space";
import { type Filing, type GateInputs, hardChecks, runChecks } from "./checks";
import { citing } from "./citation";
import type { Review } from "./events";
import { type Candidate, orderFacts } from "./facts";
import { executionMode } from "./mode";
import { policiesInForce, policyInForce } from "./policy-in-force";

/** The order handler's pre-flight: the intent's terms, or what is wrong with it. */
export function readOrder({ payload, decision, subject }: IntentEvent, state: StateReader): Terms | string {
  if (payload.kind !== ORDER_INTENT) return "It is not an order.";
  const parsed = termsSchema.safeParse(payload.action);
  if (!parsed.success) return z.prettifyError(parsed.error);
  const { symbol } = parsed.data;
  if (!decisionOf({ decision }, state)) return "Its decision is not open.";
  if (subject !== symbol) return `Its decision is about ${subject}, not ${symbol}.`;
  if (!lastPrice(state, symbol)) return `The feed has no price for ${symbol}.`;
  return misfit(parsed.data, rulesFor(state, symbol)) ?? parsed.data;
}

function modelUsage({ source: id, space }: IntentEvent, state: StateReader): Filing["usage"] {
  const { tokens, dollars } = spentToday(id, state);
  if (tokens === 0 && dollars === "0") return undefined;
  const budgets = budgetsInForce({ id, space }, state);
  return { tokens, dollars, maxTokens: budgets.tokens, maxDollars: budgets.dollars };
}

type Measured = NonNullable<GateInputs["order"]> & { uses: LimitUse[] };

/** The one way to the broker. Filing, approval and sending all run the same review. */
export class Gate {
  constructor(
    readonly market: MarketAccess,
    private readonly contracts: Contracts,
  ) {}

  /** `quantity` is what an approver reduced the order to. */
  review(intent: IntentEvent, stage: Review["stage"], context: Context, quantity?: string): Review {
    const { state } = context;
    const asked = readOrder(intent, state);
    const terms = typeof asked === "string" ? null : { ...asked, quantity: quantity ?? asked.quantity };
    const measured = terms && this.measureIntent(intent, terms, context);
    const others = openOrders(state).filter(({ id }) => id !== intent.seq);
    const { observed } = intent.payload;
    const { ceiling } = this.contracts[intent.space as SpaceName];
    // Judged in shadow, every observed intent would be denied, which would show nothing.
    const level = observed ? ceiling : levelOf(intent.source, state);
    if (measured) measured.facts.agent.level = level;
    const filing: Filing = {
      level,
      ceiling,
      ownBudget: ownBudgetOf(intent.source, state).intents,
      confidence: intent.confidence ?? 0,
      ...gateLimits(policiesInForce(state), { id: intent.source, space: intent.space }),
      kind: intent.payload.kind,
      problem: typeof asked === "string" ? asked : null,
      intentsToday: stage === "filing" ? spentToday(intent.source, state).intents : 0,
      usage: stage === "filing" ? modelUsage(intent, state) : undefined,
      isParked: isParked(intent.subject, state) || undefined,
      isRepeat: stage === "filing" && context.hasSeen(ExposureReserved, `${intent.source} ${intent.payload.key}`),
      hasOtherSaga: others.some(({ last }) => last.decision === intent.decision),
      concerns: intent.payload.concerns,
      mode: state.read(executionMode).mode,
    };
    const order = measured ? { standing: measured.standing, facts: measured.facts } : undefined;
    const checks = runChecks({ filing, order }, policiesInForce(state));
    const counted = others
      .filter(({ symbol, reserved }) => symbol === terms?.symbol && reserved !== "0")
      .map(({ id }) => id);
    const policyVersion = state.read(policyInForce).version;
    return {
      stage,
      intent: intent.seq,
      verdict: strictest(checks),
      checks,
      policyVersion,
      filing,
      order,
      counted,
      observed,
    };
  }

  measureIntent(intent: IntentEvent, terms: Terms, context: Context): Measured {
    const { seq: id, source, space, confidence, payload } = intent;
    const candidate = {
      id,
      terms,
      agent: { id: source, space },
      confidence: confidence ?? 0,
      consensus: payload.consensus,
    };
    return this.measure(candidate, required(decisionOf(intent, context.state), "open decision").signalAt, context);
  }

  /** Lets an agent see the limits before it proposes. It knows nothing of the vote yet, so that counts in its favour. */
  objectionFor(agent: Candidate["agent"]): Objection {
    return (terms, context) => {
      const candidate = { terms, agent, confidence: 1, consensus: NO_DISSENT };
      const { standing, facts } = this.measure(candidate, context.time, context);
      const failed = hardChecks(standing, facts).find(({ verdict }) => verdict !== "allow");
      if (failed) return failed.message ?? null;
      const rule = permits(policiesInForce(context.state), facts);
      return rule && citing(rule.message ?? "", rule.id, context.state.read(policyInForce).version);
    };
  }

  private measure(candidate: Candidate, signalAt: number, context: Context): Measured {
    const { state, time } = context;
    const { terms, agent } = candidate;
    const { symbol, side } = terms;
    const value = valuation(state, candidate.id);
    const held = decimal(positionIn(state, symbol)?.quantity ?? 0);
    const control = controlOver({ agent: agent.id, symbol, side }, state);
    const standing = {
      needed: side === "buy" ? worstCaseCost(terms).toString() : terms.quantity,
      free: (side === "buy" ? value.freeCash : freeShares(held, value, symbol)).toString(),
      time,
      priceFreshUntil: required(lastPrice(state, symbol), "price").freshUntil,
      signalDate: exchangeTime(signalAt).date,
      control: control ? describeControl(control) : null,
    };
    return { standing, ...orderFacts(candidate, value, this.market(state), context) };
  }
}

export function escalations({ checks }: Review): Check[] {
  return checks.filter(({ verdict }) => verdict === "escalate");
}

/** Why the order may not go on, given the escalations that people have answered. Null if it may. */
export function objectionIn(review: Review, countersigned: readonly string[], desk: string): string | null {
  const standing = review.checks.filter(
    ({ id, verdict }) => verdict !== "allow" && !(verdict === "escalate" && countersigned.includes(id)),
  );
  const verdict = strictest(standing);
  if (verdict === "allow") return null;
  const reasons = standing.filter((check) => check.verdict === verdict).map(({ message }) => message);
  const others = review.counted.map((id) => formatId(desk, id));
  return [...reasons, ...(others.length > 0 ? [`Open orders that count: ${others.join(", ")}.`] : [])].join(" ");
}
