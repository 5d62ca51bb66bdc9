import { type Check, strictest, type Verdict } from "@/server/governance/check";
import { settingGates } from "@/server/governance/gates/checks";
import { grade, limitUses, measuresOf } from "@/server/governance/risk/grade";
import { evaluateOrder } from "./evaluate";
import { factsIn } from "./expression";
import type { Facts } from "./facts";
import type { Policy } from "./policy";
import { gateLimits } from "./settings";

/** An order as the gate saw it when it was filed. */
export interface PastIntent {
  facts: Facts;
  intentsToday: number;
  /** The verdict of the checks that no policy changes. */
  floor: Verdict;
}

export interface Outcome {
  verdict: Verdict;
  /** How many people an escalation takes, and otherwise zero. */
  approvers: number;
  /** One for each rule, in the order of the files. */
  ofRules: Check[];
  ofSettings: Check[];
}

/** The risk score is the share used of the rules' own limits, so other limits give another score. */
function regraded(facts: Facts, policies: readonly Policy[]): Facts {
  const { order, position, portfolio, risk, agent } = facts;
  const measures = measuresOf({ ...order, ...position, nav: portfolio.nav, drawdown: risk.drawdown });
  return { ...facts, risk: { ...risk, ...grade(limitUses(measures, policies, agent)) } };
}

/** Returns what the gate would have said of a past intent under these policies. */
export function retrialUnder(policies: readonly Policy[]): (intent: PastIntent) => Outcome {
  const read = policies.flatMap(({ rules }) => rules.flatMap(({ condition }) => factsIn(condition)));
  const readsGrade = read.some(({ path }) => path === "risk.score" || path === "risk.level");
  const limitsByFiler = new Map<string, ReturnType<typeof gateLimits>>();

  return ({ facts, intentsToday, floor }) => {
    const filer = `${facts.agent.space} ${facts.agent.id}`;
    const limits = limitsByFiler.get(filer) ?? gateLimits(policies, facts.agent);
    limitsByFiler.set(filer, limits);
    const { minConfidence, budget } = limits;
    const ofSettings = settingGates({ minConfidence, budget, intentsToday, confidence: facts.order.confidence }, facts);
    const ofRules = evaluateOrder(policies, readsGrade ? regraded(facts, policies) : facts);
    const objections = [...ofSettings, ...ofRules].filter(({ verdict }) => verdict !== "allow");
    const verdict = strictest([{ id: "floor", verdict: floor }, ...objections]);
    const approvers = verdict === "escalate" ? Math.max(1, ...objections.map((check) => check.approvers ?? 1)) : 0;
    return { verdict, approvers, ofRules, ofSettings };
  };
}

/** The rules and gates that gave the verdict. */
export function decidedBy({ verdict, ofRules, ofSettings }: Outcome): string[] {
  const deciding = [...ofSettings, ...ofRules].filter((check) => verdict !== "allow" && check.verdict === verdict);
  return [...new Set(deciding.map(({ id }) => id))];
}
