import { priced, sharesFor } from "@/server/agents/filing";
import { baseRate } from "@/server/agents/forecasts";
import { largestAllowed, type Objection, objectionAtAnySize } from "@/server/agents/limits";
import type { StateReader } from "@/server/mesh/projection";
import { formatCount, formatMoney, formatPercent } from "@/server/platform/figures";
import { clamp, round } from "@/server/platform/numbers";
import { tradedOn } from "@/server/trading/market/figures";
import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { rulesFor } from "@/server/trading/market/tape";
import { Decimal, decimal } from "@/server/trading/money";
import { inLots, leastQuantity, type Terms } from "@/server/trading/orders/terms";
import type { Context } from "@/server/workspace/agent";
import type { Choice, Findings } from "./answers";
import type { Situation } from "./brief";
import type { Philosophy, Ranked } from "./philosophies/philosophy";

/** A gap smaller than this share of NAV is not worth an order. */
const LEAST_STEP = 0.02;
/** The size of a step where every order needs a person anyway. */
const USUAL_STEP = 0.05;
/** A screen is a weak signal, so its best name is forecast only this far above the base rate. */
const FORECAST_TILT = 0.02;
const CONFIDENCE = 0.6;
/** A choice holds its quantity as a number, which must not round up to more than is held. */
const DIGITS_OF_A_NUMBER = 15;

type Priced = Ranked & { price: number };
type Move = Omit<Choice, `${string}Context` | "forecasts" | "confidence">;

export function rank({ screen }: Philosophy, market: Market, day: Day): Priced[] {
  const view = market.asOf(day);
  return screen(view, tradedOn(market, day))
    .map((ranked) => ({ ...ranked, price: view.bars(ranked.symbol).latest()?.close ?? 0 }))
    .sort((a, b) => b.score - a.score);
}

/** In a small market the lists shrink, or every screen would want everything. */
function best(ranking: readonly Priced[], count: number, share: number): Priced[] {
  return ranking.slice(0, Math.min(count, Math.ceil(ranking.length * share))).filter(({ target }) => target > 0);
}

const wanted = ({ holds }: Philosophy, ranking: readonly Priced[]): Priced[] => best(ranking, holds, 0.5);

export function researchByRules(philosophy: Philosophy, ranking: readonly Priced[], market: Market): Findings {
  const { measure } = philosophy;
  return {
    summary:
      ranking.length > 0
        ? `${formatCount(ranking.length, "name")} ranked by ${measure}.`
        : `There is not yet enough data to rank any name by ${measure}.`,
    candidates: wanted(philosophy, ranking).map(({ symbol: ticker, price, thesis }) => ({
      ticker,
      company: market.nameOf(ticker),
      price,
      thesis,
      sources: [],
    })),
  };
}

/** Worst first. A name that the screen cannot measure is kept: missing data is no reason to trade. */
function wantedSales(
  { keeps, measure }: Philosophy,
  ranking: readonly Priced[],
  { holdings, limits }: Situation,
  state: StateReader,
): { symbol: string; shares: Decimal; rationale: string }[] {
  const kept = best(ranking, keeps, 0.75);
  return [...ranking.entries()].reverse().flatMap(([place, pick]) => {
    const { symbol, target, thesis } = pick;
    const holding = holdings.find(({ ticker }) => ticker === symbol);
    if (!holding) return [];
    const { weight, quantity } = holding;
    if (!kept.includes(pick)) {
      const rationale = `${symbol} has fallen to number ${place + 1} by ${measure}. ${thesis}`;
      return { symbol, shares: decimal(quantity), rationale };
    }
    if (weight <= (limits.perName ?? 1) || weight - target < LEAST_STEP) return [];
    const shares = inLots(decimal(Number(quantity) * (1 - target / weight)), rulesFor(state, symbol));
    const rationale = `${symbol} has grown to ${formatPercent(weight)} of NAV, past its cap. It goes back to ${formatPercent(target)}.`;
    return shares.isZero() ? [] : { symbol, shares, rationale };
  });
}

/** A name that may not be sold is passed over, or it would hold up every other trade, run after run. */
function sale(sales: ReturnType<typeof wantedSales>, objection: Objection, context: Context): Move | undefined {
  for (const { symbol, shares, rationale } of sales) {
    const quantity = shares.toSignificantDigits(DIGITS_OF_A_NUMBER, Decimal.ROUND_DOWN).toString();
    const terms = priced({ symbol, side: "sell", quantity }, context.state);
    if (!objectionAtAnySize(terms, objection, context))
      return { action: "SELL", ticker: symbol, quantity: Number(terms.quantity), rationale };
  }
  return undefined;
}

/** A step toward the target that is furthest off, as far as the limits allow. */
function purchase(picks: readonly Priced[], situation: Situation, objection: Objection, context: Context): Move {
  const { holdings, limits } = situation;
  const { state } = context;
  const gaps = picks
    .map((pick) => {
      const weight = holdings.find(({ ticker }) => ticker === pick.symbol)?.weight ?? 0;
      const target = Math.min(pick.target, limits.perName ?? 1);
      return { ...pick, weight, target, gap: target - weight };
    })
    .filter(({ gap }) => gap >= LEAST_STEP)
    .sort((a, b) => b.gap - a.gap);
  let obstacle: string | undefined;
  for (const { symbol, weight, target, gap, thesis } of gaps) {
    const rules = rulesFor(state, symbol);
    const termsFor = (quantity: number): Terms =>
      priced({ symbol, side: "buy", quantity: decimal(quantity).toString() }, state);
    const least = leastQuantity(termsFor(1).limitPrice, rules).toNumber();
    const most = Number(sharesFor(Math.min(gap, limits.orderAlone || USUAL_STEP), symbol, state));
    const smallStep = clamp(Number(sharesFor(LEAST_STEP, symbol, state)), least, most);
    const allowed =
      most < least
        ? "One share costs more than a step."
        : largestAllowed(smallStep, most, (quantity) => objection(termsFor(quantity), context), rules?.lot);
    if (typeof allowed === "string") obstacle ??= `There is no room for ${symbol}. ${allowed}`;
    else {
      const rationale = `${symbol} is at ${formatPercent(weight)} of NAV, against a target of ${formatPercent(target)}. ${thesis}`;
      return { action: "BUY", ticker: symbol, quantity: allowed, rationale };
    }
  }
  const content = picks.length > 0 ? "Every candidate is near its target." : "The screen has no candidate.";
  return { action: "HOLD", ticker: null, quantity: null, rationale: obstacle ?? content };
}

function historyOf({ trades }: Situation, ticker: string | null): string {
  const last = trades.findLast((trade) => trade.ticker === ticker);
  const count = `${formatCount(trades.length, "trade")} in the last 90 days`;
  if (!last) return `${count}${ticker && trades.length > 0 ? `, none in ${ticker}` : ""}.`;
  return `${count}. The last in ${ticker} was a ${last.side} of ${last.quantity} at ${formatMoney(last.price)} on ${last.date}.`;
}

export function decideByRules(
  philosophy: Philosophy,
  ranking: readonly Priced[],
  situation: Situation,
  objection: Objection,
  context: Context,
): Choice {
  const { holdings, cash, nav, openOrders } = situation;
  const picks = wanted(philosophy, ranking);
  const move: Move =
    openOrders.length > 0
      ? { action: "HOLD", ticker: null, quantity: null, rationale: "An order is still open." }
      : (sale(wantedSales(philosophy, ranking, situation, context.state), objection, context) ??
        purchase(picks, situation, objection, context));
  const forecasts = ranking.flatMap((pick, place) => {
    const probability = round(baseRate(context.state) + FORECAST_TILT * (1 - (2 * place) / ranking.length));
    return picks.includes(pick) || pick.symbol === move.ticker ? [{ ticker: pick.symbol, probability }] : [];
  });
  const leaders = picks.map(({ symbol }) => symbol).join(", ") || "none";
  return {
    ...move,
    confidence: CONFIDENCE,
    forecasts,
    portfolioContext: `${formatCount(holdings.length, "name")} held, and ${formatMoney(cash)} of ${formatMoney(nav)} in cash.`,
    historicalContext: historyOf(situation, move.ticker),
    researchContext: `The best by ${philosophy.measure}: ${leaders}.`,
  };
}
