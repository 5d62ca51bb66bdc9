import { mean } from "simple-statistics";
import { NearestIndex } from "@/server/agents/council/recall/nearest";
import { clamp, round } from "@/server/platform/numbers";
import type { Case, Route } from "./events";
import type { StrategyRecord, Sum } from "./records";
import type { Strategy } from "./strategies/strategy";
import { SELECT_FROM, type SignalKind } from "./terms";

const SIMILAR_CASES = 10;
/** The volatility at which a strategy with the greatest appetite for risk is at home. */
const WILDEST = 0.6;

export interface Docket extends Case {
  kind: SignalKind;
  volatility: number;
}

interface Evidence {
  records: Readonly<Record<string, StrategyRecord>>;
  /** Null until something of the strategy's has been scored. */
  trust(strategy: string): number | null;
  /** Null where no model answered. */
  picks: readonly string[] | null;
}

/** A signal with no data drops out of the mean. */
export function blend(signals: Route["signals"]): Pick<Route, "score" | "selected"> {
  const score = round(mean(Object.values(signals).filter((value) => value !== null)));
  return { score, selected: score >= SELECT_FROM };
}

function fitOf({ disposition: { suits, riskAppetite } }: Strategy, { kind, volatility }: Docket): number {
  return round((suits[kind] ?? 0) * (1 - Math.abs(riskAppetite - clamp(volatility / WILDEST, 0, 1)) / 2));
}

function meanOf(sums: readonly (Sum | undefined)[]): number | null {
  const count = sums.reduce((all, sum) => all + (sum?.[1] ?? 0), 0);
  return count === 0 ? null : round(sums.reduce((all, sum) => all + (sum?.[0] ?? 0), 0) / count);
}

const indexes = new WeakMap<StrategyRecord["cases"], NearestIndex>();

function inSimilarCases(cases: StrategyRecord["cases"], setup: number[]): number | null {
  const index = indexes.getOrInsertComputed(cases, () => new NearestIndex(setup.length, SIMILAR_CASES));
  for (const [, point] of cases.slice(index.size)) index.add(point);
  return meanOf(Array.from(index.nearest(setup), (near): Sum => [cases[near]?.[0] ?? 0, 1]));
}

/** The other candidates of a strategy are those whose dispositions suit the signal at all. */
export function triage(strategies: readonly Strategy[], docket: Docket, { records, trust, picks }: Evidence): Route[] {
  const candidates = strategies.filter((strategy) => fitOf(strategy, docket) > 0);
  return strategies.map((strategy) => {
    const { id } = strategy;
    const record = records[id];
    const signals = {
      fit: fitOf(strategy, docket),
      trust: trust(id),
      similar: record ? inSimilarCases(record.cases, docket.setup) : null,
      regime: meanOf([record?.byRegime[docket.regime]]),
      peers: meanOf(candidates.map((other) => record?.byPeer[other.id])),
      model: picks && Number(picks.includes(id)),
    };
    return { strategy: id, signals, ...blend(signals) };
  });
}
