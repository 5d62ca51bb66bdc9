import { baseRateOf } from "@/server/agents/forecasts";
import { promotionBar } from "@/server/governance/policy/autonomy-limits";
import { addDay, type DayConduct, newScore, SKILL_ALPHA, scoreDay } from "@/server/governance/trust/scoring";
import { type Contest, passes } from "@/server/governance/trust/skill-test";
import { clamp, round } from "@/server/platform/numbers";
import { HORIZON_DAYS } from "@/server/trading/market/events";
import { seededRandom } from "@/server/trading/simulation/random";

/** How far each agent strays from the base rate. Straying costs Brier score, so the timid one is the hardest to catch. */
const BOLDNESS = { timid: 0.003, ordinary: 0.03, bold: 0.15, "base-rate": 0 };
/** Instruments move together, and an agent's views last for weeks and are much the same on all of them. */
const MARKET_SHARE = 0.36;
const PERSISTENCE = 0.95;
const DAILY_DRIFT = 0.035;
const Z_AT_5_PERCENT = 1.645;
const NAIVE_MIN_DAYS = 20;

const FLAWLESS: DayConduct = { answers: 1, failures: 0, actions: 0, violations: 0, budgetUse: 0 };

interface Luck {
  /** The runs in which it ever passed a plain one-sided 5% test, checked daily. */
  naive: number;
  passed: number;
  eligible: number;
}

function blend(common: number, own: number, share: number): number {
  return Math.sqrt(share) * common + Math.sqrt(1 - share) * own;
}

/** Each day's base rate, and for each instrument a view and an outcome that have nothing to do with each other. */
function noiseMarket(seed: number, symbols: number, days: number) {
  const random = seededRandom(seed);
  const across = (common: number, share: number) =>
    Array.from({ length: symbols }, () => blend(common, random.normal(), share));
  const returns = Array.from({ length: days + HORIZON_DAYS }, () => across(random.normal(), MARKET_SHARE));
  const outcomes = returns.slice(0, days).map((today, day) => {
    const week = returns.slice(day + 1, day + 1 + HORIZON_DAYS);
    return today.map((_, symbol) => week.reduce((sum, next) => sum + DAILY_DRIFT + (next[symbol] ?? 0), 0) > 0);
  });
  const known = { up: 0, all: 0 };
  let views = across(random.normal(), 0.5);
  return outcomes.map((rose, day) => {
    const resolved = outcomes[day - HORIZON_DAYS] ?? [];
    known.all += resolved.length;
    known.up += resolved.filter(Boolean).length;
    views = across(random.normal(), 0.5).map((news, symbol) => blend(views[symbol] ?? 0, news, PERSISTENCE ** 2));
    return { baseRate: round(baseRateOf(known)), views, rose };
  });
}

function fortuneOf(days: Contest[][]): Record<keyof Luck, boolean> {
  const [score, bar] = [newScore(), promotionBar([])];
  const ever = { naive: false, passed: false, eligible: false };
  let [sum, sumOfSquares] = [0, 0];
  for (const [session, contests] of days.entries()) {
    const day = scoreDay(score, session, contests, FLAWLESS, bar);
    addDay(score, session, day);
    sum += day.baseBrier - day.brier;
    sumOfSquares += (day.baseBrier - day.brier) ** 2;
    const z = sum / Math.sqrt(sumOfSquares - sum ** 2 / (session + 1));
    ever.naive ||= session >= NAIVE_MIN_DAYS && z > Z_AT_5_PERCENT;
    ever.passed ||= passes(score.test, SKILL_ALPHA);
    ever.eligible ||= score.eligible;
  }
  return ever;
}

/** Feeds the desk's own scoring with the forecasts of agents that know nothing, and counts how often luck passes. */
export function luckWithNoEdge({ runs = 1_000, symbols = 20, days = 4 * 252 }): Record<string, Luck> {
  const tally = Object.entries(BOLDNESS).map(([agent, boldness]) => ({
    agent,
    boldness,
    luck: { naive: 0, passed: 0, eligible: 0 },
  }));
  for (let seed = 1; seed <= runs; seed++) {
    const market = noiseMarket(seed, symbols, days);
    for (const { boldness, luck } of tally) {
      const forecasts = market.map(({ baseRate: rival, views, rose }) =>
        views.map((view, symbol) => ({
          forecast: round(clamp(rival + boldness * view, 0.02, 0.98)),
          rival,
          rose: rose[symbol] === true,
        })),
      );
      const ever = fortuneOf(forecasts);
      for (const key of ["naive", "passed", "eligible"] as const) luck[key] += Number(ever[key]);
    }
  }
  return Object.fromEntries(tally.map(({ agent, luck }) => [agent, luck]));
}
