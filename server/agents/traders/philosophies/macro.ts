import { formatNumber, formatPercent } from "@/server/platform/figures";
import { clamp } from "@/server/platform/numbers";
import { changeOver } from "@/server/trading/market/figures";
import type { Philosophy } from "./philosophy";

const HALF_YEAR = 126;
const USUAL_VIX = 17;

export const macro: Philosophy = {
  id: "macro",
  title: "Contrarian macro",
  summary: "Buys what the crowd has given up on, and more of it when the market is afraid.",
  personality: `You are a contrarian macro investor. You start from rates, jobs, inflation and the market's mood, and ask where the crowd is wrong.
You buy what has been sold off on fear, and commit most when fear is highest. You hold few names, and keep cash when markets are calm.
You sell once your view has become the common one, and at once if the facts turn against it.`,
  measure: "the fall in price over half a year",
  holds: 5,
  keeps: 12,
  screen(market, symbols) {
    const vix = market.macro("vix").latest()?.value;
    const target = clamp((0.14 * (vix ?? USUAL_VIX)) / USUAL_VIX, 0.1, 0.18);
    const mood = vix === undefined ? "" : `, with the VIX at ${formatNumber(vix, { digits: 1 })}`;
    return symbols.flatMap((symbol) => {
      const change = changeOver(market, symbol, HALF_YEAR);
      if (change === null) return [];
      const thesis = `It has moved ${formatPercent(change, { signed: true })} in half a year${mood}.`;
      return { symbol, score: -change, target, thesis };
    });
  },
};
