import { mean } from "simple-statistics";
import { NewsPublished, storyKey } from "@/server/trading/market/events";
import { type Analyst, lean } from "./analyst";

const RECENT_DAYS = 5;
const BASELINE_ITEMS = 200;
/** Imagined neutral items, so that a source's first few stories do not become its norm. */
const BASELINE_PRIOR = 20;

export const sentiment: Analyst = {
  id: "sentiment",
  role: "Reads the last week's news against the usual tone of each source",
  triggers: [NewsPublished],
  analyse(symbol, market) {
    const items = market.news(symbol).last(BASELINE_ITEMS);
    const since = market.sessions(RECENT_DAYS)[0] ?? market.day;
    const start = items.findLastIndex(({ knownAt }) => knownAt < since) + 1;
    const recent = [...new Map(items.slice(start).map((item) => [storyKey(item), item])).values()];
    if (recent.length === 0) return { abstained: "No recent news" };

    const tones = new Map<string, { sum: number; count: number }>();
    for (const { source, sentiment: value } of items.slice(0, start)) {
      const tone = tones.get(source) ?? { sum: 0, count: BASELINE_PRIOR };
      tone.sum += value;
      tone.count++;
      tones.set(source, tone);
    }
    const usualFor = (source: string): number => (tones.get(source)?.sum ?? 0) / (tones.get(source)?.count ?? 1);
    const tone = mean(recent.map((item) => item.sentiment));
    const usual = mean(recent.map(({ source }) => usualFor(source)));
    return {
      score: lean(tone, usual, 0.3),
      confidence: 0.4 + 0.08 * Math.min(recent.length, 5),
      evidence: { tone, usual, stories: recent.length },
    };
  },
};
