import { sampleCorrelation } from "simple-statistics";
import { opinion } from "@/server/agents/opinions";
import { closesOf, stretchOf, stretchWords } from "@/server/agents/price-figures";
import { barChanges } from "@/server/trading/market/figures";
import type { RuleStrategy, Scene } from "./strategy";

const DAYS = 60;
const LEAST_CORRELATION = 0.5;
const STRETCHED = 2;

/** The name in the same sector whose daily changes follow this one's most closely. */
function partnerOf({ symbol, market, traded }: Scene): string | undefined {
  const changesOf = (name: string): number[] => barChanges(market, name, DAYS);
  const own = changesOf(symbol);
  if (own.length < DAYS) return undefined;
  return traded()
    .filter(
      (name) => name !== symbol && market.sector(name) === market.sector(symbol) && market.bars(name).length >= DAYS,
    )
    .map((name) => ({ name, correlation: sampleCorrelation(own, changesOf(name)) }))
    .filter(({ correlation }) => correlation >= LEAST_CORRELATION)
    .sort((a, b) => b.correlation - a.correlation)[0]?.name;
}

export const pairs: RuleStrategy = {
  id: "pairs",
  role: "Buys the cheap one of two related names whose prices have parted, and sells the dear one",
  disposition: { riskAppetite: 0.4, suits: { slump: 0.8, surge: 0.8, review: 0.4, news: 0.3, request: 0.7 } },
  evaluate(scene) {
    const { symbol, market } = scene;
    const partner = partnerOf(scene);
    if (!partner) return [];
    const theirs = closesOf(market, partner, DAYS);
    const stretch = stretchOf(
      closesOf(market, symbol, DAYS).map((close, day) => Math.log(close / (theirs[day] ?? close))),
    );
    if (Math.abs(stretch) < STRETCHED) return [];
    const [cheap, dear] = stretch < 0 ? [symbol, partner] : [partner, symbol];
    const reason = `${symbol} is ${stretchWords(stretch, `its usual ratio to ${partner}`)}`;
    return [
      { symbol: cheap, ...opinion("buy", stretch / STRETCHED, reason) },
      { symbol: dear, ...opinion("sell", stretch / STRETCHED, reason) },
    ];
  },
};
