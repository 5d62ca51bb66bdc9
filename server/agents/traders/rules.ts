import { baseRate } from "@/server/agents/forecasts";
import { largestAllowed, type Objection } from "@/server/agents/limits";
import { formatCount, formatMoney, formatPercent } from "@/server/platform/figures";
import { round } from "@/server/platform/numbers";
import { tradedOn } from "@/server/trading/market/figures";
import type { Market } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { decimal } from "@/server/trading/money";
import { limitPriceFor } from "@/server/trading/orders/terms";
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
      ...{ ticker, company: market.nameOf(ticker), price, thesis, sources: [] },
    })),
  };
}

/** A name that the screen cannot measure is kept: missing data is no reason to trade. */
function sale(
  { keeps, measure }: Philosophy,
  ranking: readonly Priced[],
  { holdings, limits }: Situation,
): Move | undefined {
  const kept = best(ranking, keeps, 0.75);
  for (const [place, pick] of [...ranking.entries()].reverse()) {
    const holding = holdings.find(({ ticker }) => ticker === pick.symbol);
    if (!holding) continue;
    const { ticker, weight } = holding;
    if (!kept.includes(pick)) {
      const rationale = `${ticker} has fallen to number ${place + 1} by ${measure}. ${pick.thesis}`;
      return { action: "SELL", ticker, quantity: Number(holding.quantity), rationale };
    }
    const quantity = Math.floor(Number(holding.quantity) * (1 - pick.target / weight));
    if (weight > (limits.perName ?? 1) && weight - pick.target >= LEAST_STEP && quantity > 0) {
      const rationale = `${ticker} has grown to ${formatPercent(weight)} of NAV, past its cap. It goes back to ${formatPercent(pick.target)}.`;
      return { action: "SELL", ticker, quantity, rationale };
    }
  }
  return undefined;
}

/** A step toward the target that is furthest off, as far as the limits allow. */
function purchase(picks: readonly Priced[], situation: Situation, objection: Objection, context: Context): Move {
  const { holdings, limits, nav } = situation;
  const gaps = picks
    .map((pick) => {
      const weight = holdings.find(({ ticker }) => ticker === pick.symbol)?.weight ?? 0;
      const target = Math.min(pick.target, limits.perName ?? 1);
      return { ...pick, weight, target, gap: target - weight };
    })
    .filter(({ gap }) => gap >= LEAST_STEP)
    .sort((a, b) => b.gap - a.gap);
  let obstacle: string | undefined;
  for (const { symbol, price, weight, target, gap, thesis } of gaps) {
    const limitPrice = limitPriceFor(price, "buy");
    const sharesFor = (share: number): number => decimal(nav).times(share).div(limitPrice).floor().toNumber();
    const most = sharesFor(Math.min(gap, limits.orderAlone || USUAL_STEP));
    const allowed =
      most === 0
        ? "One share costs more than a step."
        : largestAllowed(Math.max(1, Math.min(most, sharesFor(LEAST_STEP))), most, (quantity) =>
            objection({ symbol, side: "buy", quantity: String(quantity), limitPrice }, context),
          );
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
      : (sale(philosophy, ranking, situation) ?? purchase(picks, situation, objection, context));
  const forecasts = ranking.flatMap((pick, place) => {
    const probability = round(baseRate(context.state) + FORECAST_TILT * (1 - (2 * place) / ranking.length));
    return picks.includes(pick) || pick.symbol === move.ticker ? [{ ticker: pick.symbol, probability }] : [];
  });
  const leaders = picks.map(({ symbol }) => symbol).join(", ") || "none";
  return {
    ...{ ...move, confidence: CONFIDENCE, forecasts },
    portfolioContext: `${formatCount(holdings.length, "name")} held, and ${formatMoney(cash)} of ${formatMoney(nav)} in cash.`,
    historicalContext: historyOf(situation, move.ticker),
    researchContext: `The best by ${philosophy.measure}: ${leaders}.`,
  };
}
