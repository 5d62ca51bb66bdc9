import { z } from "zod";
import { type Check, strictest, type Verdict } from "@/server/governance/check";
import { evaluateOrder } from "@/server/governance/policy/evaluate";
import type { Facts } from "@/server/governance/policy/facts";
import type { Policy } from "@/server/governance/policy/policy";
import { levelName, SHADOW } from "@/server/governance/trust/autonomy";
import { round } from "@/server/platform/numbers";
import { decimal } from "@/server/trading/money";
import { ORDER_INTENT } from "@/server/trading/orders/terms";
import { modeSchema } from "./mode";

/** The share of NAV that an agent may put into one order alone, by level. */
export const ALONE_UP_TO: Record<number, number> = { 2: 0.05, 3: 0.1 };

/** What the seven gates read. */
export const filingSchema = z.object({
  level: z.int(),
  ceiling: z.int(),
  confidence: z.number(),
  minConfidence: z.number(),
  kind: z.string(),
  /** What the intent's handler finds wrong with it. */
  problem: z.string().nullable(),
  intentsToday: z.int(),
  budget: z.int(),
  /** The intents a day that an outside agent was registered with. */
  ownBudget: z.int().optional(),
  /** Today's use of models, for an agent that has used one. */
  usage: z.object({ tokens: z.int(), maxTokens: z.int(), dollars: z.string(), maxDollars: z.number() }).optional(),
  /** The calibrator has parked this instrument. */
  isParked: z.literal(true).optional(),
  isRepeat: z.boolean(),
  hasOtherSaga: z.boolean(),
  concerns: z.array(z.object({ id: z.string(), message: z.string() })),
  mode: modeSchema,
});

/** What the checks that no policy may loosen read. */
export const standingSchema = z.object({
  /** Cash for a buy, shares for a sale. */
  needed: z.string(),
  free: z.string(),
  time: z.number(),
  priceFreshUntil: z.number(),
  signalDate: z.string(),
  control: z.string().nullable(),
});

export type Filing = z.infer<typeof filingSchema>;
export type Standing = z.infer<typeof standingSchema>;

type Figure = Check["value"];

function check(
  id: string,
  value: Figure,
  limit: Figure,
  failure: string | false | null,
  verdict: Verdict = "deny",
): Check {
  return failure ? { id, value, limit, verdict, message: failure } : { id, value, limit, verdict: "allow" };
}

function autonomy({ level: own, ceiling }: Filing, facts: Facts | undefined): Check {
  const level = Math.min(own, ceiling);
  const name = levelName(level);
  if (level === SHADOW) return check("autonomy", name, "L0", "An agent in shadow may not trade.");
  const limit = ALONE_UP_TO[level];
  if (limit === undefined) return check("autonomy", name, "L2", `At ${name}, every order needs a person.`, "escalate");
  if (facts?.order.side !== "buy") return check("autonomy", name, "L2", false);
  const share = facts.order.recentNotional / facts.portfolio.nav;
  const tooLarge = share > limit && `At ${name}, an agent trades alone up to ${limit * 100}% of NAV.`;
  return check("autonomy", round(share, 6), limit, tooLarge, "escalate");
}

/** The two gates whose limits are a policy's settings. */
export function settingGates(
  {
    confidence,
    minConfidence,
    intentsToday,
    budget: byPolicy,
    ownBudget = Infinity,
  }: Pick<Filing, "confidence" | "minConfidence" | "intentsToday" | "budget" | "ownBudget">,
  facts: Facts | undefined,
): [confidence: Check, budget: Check] {
  const budget = Math.min(byPolicy, ownBudget);
  const overBudget = intentsToday > budget && facts?.order.side !== "sell";
  return [
    check("confidence", confidence, minConfidence, confidence < minConfidence && "The agent is not sure enough."),
    check("budget", intentsToday, budget, overBudget && "The agent has used today's budget of intents."),
  ];
}

function modelBudgets({ usage }: Filing, facts: Facts | undefined): Check[] {
  if (!usage) return [];
  const budget = (unit: string, spent: number | string, limit: number): Check => {
    const isOver = decimal(spent).gt(limit) && facts?.order.side !== "sell";
    return check(`budget-${unit}`, spent, limit, isOver && `The agent has used today's budget of ${unit}.`);
  };
  return [budget("tokens", usage.tokens, usage.maxTokens), budget("dollars", usage.dollars, usage.maxDollars)];
}

function sevenGates(filing: Filing, facts: Facts | undefined): Check[] {
  const { kind, problem, isRepeat, hasOtherSaga } = filing;
  const [confidence, budget] = settingGates(filing, facts);
  return [
    autonomy(filing, facts),
    confidence,
    check("registered-kind", kind, ORDER_INTENT, kind !== ORDER_INTENT && "No handler takes this kind of intent."),
    check("pre-flight", problem === null, true, problem),
    budget,
    ...modelBudgets(filing, facts),
    check("idempotency", isRepeat, false, isRepeat && "An intent with this key has already been taken."),
    check("saga-state", hasOtherSaga, false, hasOtherSaga && "This decision already has an order under way."),
  ];
}

/** Code enforces these, so that no policy can loosen them. */
export function hardChecks(
  { needed, free, time, priceFreshUntil, signalDate, control }: Standing,
  facts: Facts,
): Check[] {
  const what = facts.order.side === "buy" ? "cash" : "shares";
  const iso = (ms: number): string => new Date(ms).toISOString();
  return [
    check(what, needed, free, decimal(needed).gt(free) && `The order needs ${needed} in ${what}, and ${free} is free.`),
    check("fresh-price", iso(time), iso(priceFreshUntil), time >= priceFreshUntil && "The last price is stale."),
    check(
      "fresh-signal",
      signalDate,
      facts.time.date,
      signalDate !== facts.time.date && `The signal is from ${signalDate}.`,
    ),
    check("no-halt", control !== null, false, control),
  ];
}

const PARKED = {
  id: "parked",
  message: "The calibrator has parked this instrument: a scorer's accuracy has fallen, and dissent on it is high.",
};

function forPeople({ concerns, mode, isParked }: Filing): Check[] {
  return [
    ...[...concerns, ...(isParked ? [PARKED] : [])].map(
      ({ id, message }): Check => ({ id, message, verdict: "escalate" }),
    ),
    check(
      "mode",
      mode,
      undefined,
      mode === "two-phase" && "In two-phase mode, a person confirms every order.",
      "escalate",
    ),
  ];
}

export interface GateInputs {
  filing: Filing;
  /** Absent when the intent is not a well-formed order. */
  order?: { standing: Standing; facts: Facts };
}

function builtInChecks({ filing, order }: GateInputs): Check[] {
  const gates = sevenGates(filing, order?.facts);
  return order ? [...gates, ...hardChecks(order.standing, order.facts), ...forPeople(filing)] : gates;
}

/** Every check, from recorded values alone. So a reviewer can run it again and get the same answer. */
export function runChecks(inputs: GateInputs, policies: readonly Policy[]): Check[] {
  return [...builtInChecks(inputs), ...(inputs.order ? evaluateOrder(policies, inputs.order.facts) : [])];
}

/** Parts a review into its rules' findings, and the verdict that it would have had under any policy. */
export function splitChecks({ filing, order, checks }: GateInputs & { checks: Check[] }): {
  floor: Verdict;
  ofRules: Check[];
} {
  const builtIn = builtInChecks({ filing: { ...filing, minConfidence: 0, budget: Infinity }, order });
  return { floor: strictest(builtIn), ofRules: checks.slice(builtIn.length) };
}
