import { earnings } from "@/server/agents/council/analysts/earnings";
import { fundamental } from "@/server/agents/council/analysts/fundamental";
import { macro } from "@/server/agents/council/analysts/macro";
import { sentiment } from "@/server/agents/council/analysts/sentiment";
import { technical } from "@/server/agents/council/analysts/technical";
import { STANDARD } from "@/server/agents/council/scorers/variants";
import { addDay, bySignal, credible, graphFrom, ranked } from "@/server/observability/attribution/graph";
import { guess, newTrial, settleDay, winnerOf } from "@/server/observability/experiments/trial";
import { required } from "@/server/platform/errors";
import { HORIZON_DAYS } from "@/server/trading/market/events";
import { Market } from "@/server/trading/market/market";
import { regimeOf } from "@/server/trading/market/regime";
import { SIGNALS, type Signal } from "@/server/trading/signal-names";
import { seededRandom } from "@/server/trading/simulation/random";
import { simulateMarket } from "@/server/trading/simulation/simulate";

const FOUR_YEARS = 4 * 252;

export const PAIRS = SIGNALS.flatMap((first, index) => SIGNALS.slice(index + 1).map((second) => [first, second]));

/** The real analysts and the real graph on a simulated market, without a desk around them. */
export function attributionWith(
  planted: readonly Signal[],
  seed: number,
  { symbols = 20, days = FOUR_YEARS, edge = 1 } = {},
) {
  const market = new Market(simulateMarket({ symbols, start: "2015-01-01", days, seed, edge, signals: planted }));
  const analysts = [fundamental, technical(), sentiment, macro, earnings];
  const noState = { read: () => ({}) };
  const evidence = { days: 0, blocks: [] };
  market.sessions.slice(0, -HORIZON_DAYS).forEach((day, index) => {
    const [then, later] = [market.asOf(day), market.asOf(market.sessions[index + HORIZON_DAYS])];
    const outcomes = market.symbols.map((symbol) => {
      const [start, end] = [then, later]
        .map((view) => view.bars(symbol).latest())
        .map((bar) => bar.close * bar.splitFactor);
      const findings = analysts.map((analyst) => analyst.analyse(symbol, then, noState));
      return { signals: findings.map(({ score = 0, confidence = 0 }) => score * confidence), change: end / start - 1 };
    });
    addDay(evidence, regimeOf(then), outcomes);
  });
  const graph = required(graphFrom(evidence), "graph");
  const others = SIGNALS.filter((signal) => !planted.includes(signal));
  return {
    ranksFirst: ranked(graph)
      .slice(0, planted.length)
      .every((signal) => planted.includes(signal)),
    others: others.length,
    mistaken: others.filter((signal) => credible(graph.overall[signal], graph.spreads[signal]).predicts),
  };
}

const VARIANTS = [
  { id: "even-handed", discount: 0.85 },
  { id: "steep", slope: 6 },
  { id: "first-only", weights: bySignal((index) => Number(index === 0)) },
  { id: "last-only", weights: bySignal((index) => Number(index === 4)) },
];

/**
 * One experiment, checked daily, on signals that drift slowly and instruments that share half their moves.
 * `edge` goes to the first signal alone. Returns the winner, if there ever is one.
 */
export function experimentWith(seed: number, { symbols = 20, days = FOUR_YEARS, edge = 0 } = {}): string | undefined {
  const random = seededRandom(seed);
  const trial = newTrial("bull", STANDARD, VARIANTS, 0.05);
  const signals = Array.from({ length: symbols }, () => SIGNALS.map(() => 0));
  const waiting = [];
  const seen = { up: 100, all: 200 };
  for (let day = 0; day < days; day++) {
    const [common, economy] = [random.normal(), random.normal()];
    signals.forEach((own, symbol) => {
      const change = 0.05 + edge * own[0] + common + random.normal();
      for (const outcomes of waiting) outcomes[symbol].change += change;
      signals[symbol] = own.map(
        (value, index) => 0.97 * value + 0.07 * (SIGNALS[index] === "macro" ? economy : random.normal()),
      );
    });
    const known = waiting.length === HORIZON_DAYS ? waiting.shift() : [];
    settleDay(trial, known);
    seen.all += known.length;
    seen.up += known.filter(({ change }) => change > 0).length;
    const winner = winnerOf(trial, []);
    if (winner) return winner.id;
    const setupOf = (own) => ({ signals: bySignal((index) => own[index]), similar: { count: 0, rose: 0 } });
    waiting.push(signals.map((own) => ({ value: guess(trial, setupOf(own), seen.up / seen.all), change: 0 })));
  }
  return undefined;
}
