import { Planned, Scored, Sized, Viewed } from "@/server/agents/council/events";
import { concernsOver } from "@/server/agents/council/portfolio-agent";
import { smallestBuy } from "@/server/agents/council/portfolio-plan";
import { raise } from "@/server/agents/council/raise";
import { voteOf } from "@/server/agents/council/scorers/scorers";
import { disagreement } from "@/server/agents/council/scorers/stances";
import { sizeOrder } from "@/server/agents/council/sizer";
import { NO_DISSENT } from "@/server/agents/filing";
import { largestAllowed } from "@/server/agents/limits";
import { Proposed, Resolved, Voted } from "@/server/consensus/events";
import { tally } from "@/server/consensus/tally";
import { strictest, type Verdict } from "@/server/governance/check";
import { hardChecks, runChecks } from "@/server/governance/gates/checks";
import { GateChecked } from "@/server/governance/gates/events";
import { type PolicySet, parsePolicySet } from "@/server/governance/gates/policy-in-force";
import { permits } from "@/server/governance/policy/evaluate";
import type { Policy } from "@/server/governance/policy/policy";
import { gateLimits } from "@/server/governance/policy/settings";
import type { DeskEvent, Draft, EventType, PayloadOf } from "@/server/mesh/event";
import { required } from "@/server/platform/errors";
import { decimal } from "@/server/trading/money";
import { type Terms, termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { type Measured, withTerms } from "./changed-order";
import type { AskedChanges } from "./changes";

export type Changes = Omit<AskedChanges, "policy"> & { policy?: PolicySet };

/** How far a decision gets. `dissent`, `no-dissent` and `agreed` are for one whose record ends before the gate. */
export type Ending = Verdict | "no-signal" | "outvoted" | "no-quorum" | "no-room" | "dissent" | "no-dissent" | "agreed";

export interface Rerun {
  ending: Ending;
  /** Each step as it would have gone, with the recorded event whose place it takes. */
  steps: { instead: DeskEvent; draft: Draft }[];
}

type Filed = { intent: PayloadOf<typeof Intent>; confidence: number };

/** One pass over a decision's record, with the desk's own functions. A step returns an ending where the decision stops. */
class Pass {
  readonly steps: Rerun["steps"] = [];

  constructor(
    private readonly events: readonly DeskEvent[],
    private readonly changes: Changes,
  ) {}

  run(): Ending {
    const recorded = this.first(Viewed);
    if (recorded) return this.fromView(recorded);
    const intent = required(this.first(Intent), "intent");
    return this.gate({ intent: intent.payload, confidence: intent.confidence ?? 0 });
  }

  private first<Shape>(type: EventType<Shape>): DeskEvent<Shape> | undefined {
    return this.events.find(type.is);
  }

  private add(instead: DeskEvent, draft: Draft): void {
    this.steps.push({ instead, draft });
  }

  private close(instead: DeskEvent, result: "no-signal" | "no-room", reason?: string): Ending {
    this.add(instead, DecisionClosed.draft({ result, reason }));
    return result;
  }

  private fromView(recorded: DeskEvent<PayloadOf<typeof Viewed>>): Ending {
    const stances: Record<string, number> = {};
    for (const score of this.events.filter(Scored.is).filter(({ seq }) => recorded.causedBy.includes(seq))) {
      if (!("stance" in score.payload)) continue;
      const stance = this.changes.stances?.[score.source] ?? score.payload.stance;
      stances[score.source] = stance;
      this.add(score, Scored.draft({ ...score.payload, stance }));
    }
    const { bull = 0, bear = 0, anchor = null } = stances;
    const view = {
      ...recorded.payload,
      bull,
      bear,
      anchor,
      ...disagreement(bull, bear, anchor, recorded.payload.dissentAbove),
    };
    this.add(recorded, Viewed.draft(view));

    const [plan, proposal, resolved] = [this.first(Planned), this.first(Proposed), this.first(Resolved)];
    if (!plan || !proposal || !resolved) return view.dissent ? "dissent" : "no-dissent";
    const { move, recalled = {} } = plan.payload;
    // A trim does not rest on the scorers.
    const onOutlook = move === "buy" || move === "exit";
    const raised = onOutlook
      ? raise(move, view, recalled)
      : { ...proposal.payload, confidence: proposal.confidence ?? 0 };
    if (!raised) return this.close(proposal, "no-signal");
    const { reason, confidence } = raised;
    this.add(proposal, Proposed.draft({ ...proposal.payload, reason }, { confidence }));

    const vote = this.vote(resolved, onOutlook ? stances : {});
    if (vote.result === "outvoted" || vote.result === "no-quorum") return vote.result;
    const consensus = { spread: view.spread, dissent: view.dissent, margin: vote.margin };
    return this.size({ consensus, concerns: concernsOver(view, vote) }, confidence);
  }

  private vote(
    resolved: DeskEvent<PayloadOf<typeof Resolved>>,
    stances: Record<string, number>,
  ): PayloadOf<typeof Resolved> {
    const { kind, rule, proposer } = resolved.payload;
    const ballots = resolved.payload.ballots.map(({ weight: _, ...recorded }) => {
      const stance = stances[recorded.voter];
      const trust = this.changes.trust?.[recorded.voter] ?? recorded.trust;
      return { ...recorded, trust, ...(stance !== undefined && voteOf(stance, kind)) };
    });
    for (const cast of this.events.filter(Voted.is).filter(({ seq }) => resolved.causedBy.includes(seq))) {
      const stance = stances[cast.source];
      if (stance === undefined) continue;
      const { choice, confidence } = voteOf(stance, kind);
      this.add(cast, Voted.draft({ choice, reason: `Its stance is ${Math.round(stance * 100)}%` }, { confidence }));
    }
    const vote = { kind, rule, proposer, ...tally(ballots, rule, proposer) };
    this.add(resolved, Resolved.draft(vote));
    return vote;
  }

  private size(reasons: Pick<Filed["intent"], "consensus" | "concerns">, confidence: number): Ending {
    const [sized, intent] = [this.first(Sized), this.first(Intent)];
    if (!sized) return "agreed";
    const basis = { ...sized.payload.basis, lastPrice: this.changes.price ?? sized.payload.basis.lastPrice };
    const terms = { symbol: sized.payload.symbol, ...sizeOrder(basis) };
    if (decimal(terms.quantity).lte(0)) return this.close(sized, "no-signal", "There would be nothing to trim");
    this.add(sized, Sized.draft({ ...terms, basis }));
    if (!intent || !this.first(GateChecked)?.payload.order) return "agreed";

    const most = Number(terms.quantity);
    const objectionTo = (quantity: number): string | null => this.objection({ ...terms, quantity: String(quantity) });
    const least = Math.min(most, smallestBuy(terms.limitPrice, basis.nav, basis.rules).toNumber());
    const allowed = terms.side === "buy" ? largestAllowed(least, most, objectionTo, basis.rules?.lot) : most;
    if (typeof allowed === "string") return this.close(intent, "no-room", allowed);
    const action = allowed === most ? terms : { ...terms, quantity: String(allowed) };
    const filed = { intent: { ...intent.payload, ...reasons, action }, confidence };
    this.add(intent, Intent.draft(filed.intent, { confidence }));
    return this.gate(filed);
  }

  private measure(terms: Terms, { consensus }: Pick<Filed["intent"], "consensus">, confidence: number): Measured {
    const recorded = required(this.first(GateChecked)?.payload.order, "gate's facts");
    const price = this.changes.price ?? recorded.facts.market.lastPrice;
    const { standing, facts } = withTerms(recorded, terms, price, this.policies);
    return { standing, facts: { ...facts, consensus, order: { ...facts.order, confidence } } };
  }

  /** As the agent asks before it files, with the vote counting in its favour. */
  private objection(terms: Terms): string | null {
    const { standing, facts } = this.measure(terms, { consensus: NO_DISSENT }, 1);
    const failed = hardChecks(standing, facts).find(({ verdict }) => verdict !== "allow");
    return (failed ?? permits(this.policies, facts))?.message ?? null;
  }

  private get policies(): Policy[] {
    return parsePolicySet(required(this.changes.policy, "policy"));
  }

  private gate({ intent, confidence }: Filed): Ending {
    const recorded = required(this.first(GateChecked), "verdict");
    const { source: id, space } = required(this.first(Intent), "intent");
    const limits = gateLimits(this.policies, { id, space });
    const filing = { ...recorded.payload.filing, ...limits, confidence, concerns: intent.concerns };
    const order = recorded.payload.order && this.measure(termsSchema.parse(intent.action), intent, confidence);
    const checks = runChecks({ filing, order }, this.policies);
    const verdict = strictest(checks);
    const policyVersion = required(this.changes.policy, "policy").version;
    this.add(recorded, GateChecked.draft({ ...recorded.payload, filing, order, checks, verdict, policyVersion }));
    return verdict;
  }
}

/** Runs a decision again up to the gate's first verdict. It needs a view or a verdict, and with a verdict, `changes.policy`. */
export function rerun(events: readonly DeskEvent[], changes: Changes): Rerun {
  const pass = new Pass(events, changes);
  return { ending: pass.run(), steps: pass.steps };
}
