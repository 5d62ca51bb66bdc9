import { baseRate } from "@/server/agents/forecasts";
import { forecastOf } from "@/server/agents/opinions";
import { ForecastStated } from "@/server/agents/traders/events";
import type { StateReader } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { tradedOn } from "@/server/trading/market/figures";
import type { Market, MarketAccess, MarketView } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { tape } from "@/server/trading/market/tape";
import { book } from "@/server/trading/portfolio/book";
import { weightOf } from "@/server/trading/portfolio/position-cap";
import { member, type Pattern, type StepResult } from "@/server/transactions/patterns/pattern";
import { sequence, step } from "@/server/transactions/patterns/patterns";
import type { Call, Scene, Strategy } from "./strategies/strategy";
import { type Vote, voteOf } from "./votes";

/** What the strategies see of the desk, as it is recorded. */
export interface Situation {
  symbol: string;
  day: Day;
  weights: [symbol: string, weight: number][];
}

export function situationOf(symbol: string, state: StateReader): Situation {
  const held = Object.keys(state.read(book).positions).sort();
  return { symbol, day: state.read(tape).date, weights: held.map((name) => [name, round(weightOf(state, name))]) };
}

/** One strategy's turn: its calls, as votes in shares and as forecasts. */
export function evaluation(strategy: Strategy, market: Market, today: MarketAccess): Pattern<Situation, Vote[]> {
  const spec = {
    name: strategy.id,
    agent: member(strategy.id, "intelligence", strategy.role),
    publishes: [ForecastStated],
  };
  const sceneOf = ({ symbol, day, weights }: Situation, view: MarketView): Scene => ({
    symbol,
    market: view,
    weights: new Map(weights),
    traded: () => tradedOn(market, day),
  });
  const cast = (calls: Call[], state: StateReader): StepResult<Vote[]> => ({
    output: calls.map((call) => voteOf(call, strategy, state)),
    publish: calls.flatMap((call) => forecastOf(call, call.symbol, baseRate(state))),
  });
  if ("evaluate" in strategy)
    return step({
      ...spec,
      run: (situation, { state }) => cast(strategy.evaluate(sceneOf(situation, today(state))), state),
    });

  const consulting = step<Situation, Call[]>({
    ...spec,
    name: `${strategy.id}-consults`,
    timeoutMs: strategy.timeoutMs,
    ask: async (situation, { signal }) => ({
      output: await strategy.consult(sceneOf(situation, market.asOf(situation.day)), signal),
    }),
  });
  return sequence([consulting, step<Call[], Vote[]>({ ...spec, run: (calls, { state }) => cast(calls, state) })]);
}
