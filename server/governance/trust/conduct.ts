import { FORECAST_TAG } from "@/server/agents/forecasts";
import { ModelUsed } from "@/server/agents/usage";
import type { Budgets } from "@/server/governance/policy/autonomy-settings";
import type { DeskEvent } from "@/server/mesh/event";
import { DeadLettered, Dropped } from "@/server/mesh/events";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { DAY_MS } from "@/server/platform/durations";
import { round } from "@/server/platform/numbers";
import { MarketOpened } from "@/server/trading/market/events";
import { type Amount, Decimal, decimal } from "@/server/trading/money";
import { Intent } from "@/server/transactions/outcomes";
import type { DayConduct } from "./scoring";
import { TrustUpdated } from "./trust";
import { ViolationRecorded } from "./violations";

export interface Spending {
  intents: number;
  tokens: number;
  dollars: Amount;
}

/** What an agent has done since it was last scored. `peak` is the most that it spent on any one of those days. */
type Unscored = Omit<DayConduct, "budgetUse"> & { peak: Spending };

interface Conduct {
  today: Record<string, Spending>;
  unscored: Record<string, Unscored>;
  /** Spending by the wall clock's day in UTC. */
  billed: { day: number; agents: Record<string, Spending> };
}

const NOTHING: Spending = { intents: 0, tokens: 0, dollars: "0" };
const IDLE: Unscored = { answers: 0, failures: 0, actions: 0, violations: 0, peak: NOTHING };

function unscoredOf({ unscored }: Conduct, agent: string): Unscored {
  unscored[agent] ??= { ...IDLE };
  return unscored[agent];
}

function spend(totals: Record<string, Spending>, agent: string, cost: Spending): Spending {
  const { intents, tokens, dollars } = totals[agent] ?? NOTHING;
  totals[agent] = {
    intents: intents + cost.intents,
    tokens: tokens + cost.tokens,
    dollars: decimal(dollars).plus(cost.dollars).toString(),
  };
  return totals[agent];
}

function act(state: Conduct, agent: string, cost: Spending): void {
  const { intents, tokens, dollars } = spend(state.today, agent, cost);
  spend(state.billed.agents, agent, cost);
  const own = unscoredOf(state, agent);
  own.actions++;
  own.peak = {
    intents: Math.max(own.peak.intents, intents),
    tokens: Math.max(own.peak.tokens, tokens),
    dollars: Decimal.max(own.peak.dollars, dollars).toString(),
  };
}

function fail(state: Conduct, { payload }: DeskEvent<{ agent: string }>): void {
  unscoredOf(state, payload.agent).failures++;
}

export const conduct = defineProjection<Conduct>(
  "conduct",
  () => ({ today: {}, unscored: {}, billed: { day: 0, agents: {} } }),
  (on) => [
    on("*", (state, { tags, source, recordedAt }) => {
      const day = Math.floor(recordedAt / DAY_MS);
      if (day > state.billed.day) state.billed = { day, agents: {} };
      if (tags.includes(FORECAST_TAG)) unscoredOf(state, source).answers++;
    }),
    on(DeadLettered, fail),
    on(Dropped, fail),
    on(Intent, (state, { source }) => act(state, source, { ...NOTHING, intents: 1 })),
    on(ModelUsed, (state, { source, payload: { inputTokens, outputTokens, dollars } }) =>
      act(state, source, { intents: 0, tokens: inputTokens + outputTokens, dollars: dollars ?? "0" }),
    ),
    on(ViolationRecorded, (state, { payload }) => {
      unscoredOf(state, payload.agent).violations++;
    }),
    on(MarketOpened, (state) => {
      state.today = {};
    }),
    on(TrustUpdated, ({ unscored }, { payload }) => {
      for (const agent of Object.keys(payload.agents)) delete unscored[agent];
    }),
  ],
);

export function spentToday(agent: string, state: StateReader): Spending {
  return state.read(conduct).today[agent] ?? NOTHING;
}

export function billedToday(agent: string, state: StateReader): Spending {
  return state.read(conduct).billed.agents[agent] ?? NOTHING;
}

/** A budget of nothing is used up by anything. */
function shareOf(spent: number, budget: number): number {
  return budget > 0 ? spent / budget : Math.sign(spent);
}

export function unscoredConduct(agent: string, budgets: Budgets, state: StateReader): DayConduct {
  const { peak, ...counts } = state.read(conduct).unscored[agent] ?? IDLE;
  const shares = (["intents", "tokens", "dollars"] as const).map((unit) => shareOf(Number(peak[unit]), budgets[unit]));
  return { ...counts, budgetUse: round(Math.max(...shares)) };
}
