import { sampleCorrelation } from "simple-statistics";
import { Recalled, Researched } from "@/server/agents/council/events";
import { type Awaiting, awaitOutcome, forgetThrough, resolvedBy } from "@/server/agents/forecasts";
import type { Draft } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { sha256 } from "@/server/platform/hash";
import { clamp, round } from "@/server/platform/numbers";
import { HorizonReached } from "@/server/trading/market/events";
import { tape } from "@/server/trading/market/tape";
import { type Agent, on } from "@/server/workspace/agent";
import { isScorer, type ScorerId, type Setup, STANCES } from "./stances";
import { approvedVariants, VariantChosen, VariantProposed, variantBook, variantOf } from "./variant-book";
import { STANDARD, type Variant } from "./variants";

const CHOOSES_AT = 1;
const PROPOSES_AT = 3;
const REVIEW_EVERY_DAYS = 20;
const SETUPS_KEPT = 1_000;
const MIN_SETUPS = 200;
/** Another variant must track outcomes better by this much correlation, or a scorer would switch on noise. */
const MARGIN = 0.005;
const STEP = 0.5;

type Resolved = [Setup, rose: number];

export const recentSetups = defineProjection<{ awaiting: Awaiting<Setup>; resolved: Resolved[] }>(
  "recent-setups",
  () => ({ awaiting: {}, resolved: [] }),
  (on) => [
    on(Researched, ({ awaiting }, event) =>
      awaitOutcome(awaiting, event, { signals: event.payload.signals, similar: { count: 0, rose: 0 } }),
    ),
    on(Recalled, ({ awaiting }, { time, subject, payload: { count, rose, meanReturn } }) => {
      const setup = awaiting[time]?.[subject ?? ""];
      if (setup) setup.similar = { count, rose, meanReturn };
    }),
    on(HorizonReached, (state, { payload }) => {
      const known = resolvedBy(state.awaiting, payload).map(
        ({ value, change }): Resolved => [value, Number(change > 0)],
      );
      state.resolved = state.resolved.concat(known).slice(-SETUPS_KEPT);
      forgetThrough(state.awaiting, payload.from);
    }),
  ],
);

/** A forecast is a straight-line function of the stance, so the higher this is, the better its Brier score. */
function fitOf(scorer: ScorerId, variant: Variant, resolved: readonly Resolved[]): number {
  const [stances, outcomes]: [number[], number[]] = [[], []];
  for (const [setup, rose] of resolved) {
    const stance = STANCES[scorer](setup, variant);
    if (stance === null) continue;
    stances.push(stance);
    outcomes.push(rose);
  }
  return stances.length < MIN_SETUPS ? 0 : sampleCorrelation(stances, outcomes) || 0;
}

/** The variants one step away from this one. */
function neighbours(scorer: ScorerId, { id: _, ...from }: Variant, analysts: readonly string[]): Variant[] {
  const changes = [-STEP, STEP].flatMap((step): Omit<Variant, "id">[] =>
    scorer === "anchor"
      ? [{ magnitude: clamp((from.magnitude ?? 0) + step, 0, 1) }]
      : analysts.map((analyst) => ({
          weights: { ...from.weights, [analyst]: clamp((from.weights?.[analyst] ?? 1) + step, 0, 3) },
        })),
  );
  return changes.map((change) => {
    const parameters = { ...from, ...change };
    return { id: `own-${sha256(JSON.stringify(parameters)).slice(0, 6)}`, ...parameters };
  });
}

function review(scorer: ScorerId, level: number, state: StateReader): Draft | undefined {
  const { resolved } = state.read(recentSetups);
  const current = variantOf(scorer, state) ?? STANDARD;
  const fit = fitOf(scorer, current, resolved);
  const betterAmong = (variants: readonly Variant[]): { variant: Variant; reason: string } | undefined => {
    const [best] = variants
      .map((variant) => ({ variant, fit: fitOf(scorer, variant, resolved) }))
      .sort((a, b) => b.fit - a.fit);
    if (!best || best.fit < Math.max(0, fit) + MARGIN) return undefined;
    const figures = `${round(best.fit, 3)}, against ${round(fit, 3)} for ${current.id}`;
    const reason = `On the last ${resolved.length} setups its stance correlated with the outcome at ${figures}.`;
    return { variant: best.variant, reason };
  };

  const approved = betterAmong(approvedVariants(scorer, state));
  if (approved) return VariantChosen.draft(approved);
  if (level < PROPOSES_AT) return undefined;
  const found = betterAmong(neighbours(scorer, current, Object.keys(resolved.at(-1)?.[0].signals ?? {})));
  return found && VariantProposed.draft(found);
}

/** Gives a scorer what its level allows: from L1 a choice among approved variants, and at L3 proposals of its own. */
export function withVariants(agent: Agent, levelOf: (agent: string, state: StateReader) => number): Agent {
  const { id } = agent;
  if (!isScorer(id)) return agent;
  // The horizon comes before the day's decisions, so none of them is made with a choice that the level no longer allows.
  const daily = on(HorizonReached, (_, { state }) => {
    const level = levelOf(id, state);
    if (level >= CHOOSES_AT) return state.read(tape).session % REVIEW_EVERY_DAYS === 0 ? review(id, level, state) : [];
    const reason = "Below L1, a scorer does not choose its variant.";
    return state.read(variantBook).chosen[id] && VariantChosen.draft({ variant: null, reason });
  });
  return {
    ...agent,
    publishes: [...agent.publishes, VariantChosen, VariantProposed],
    subscriptions: [...agent.subscriptions, daily],
  };
}
