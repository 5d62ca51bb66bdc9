import { mean } from "simple-statistics";
import { surpriseOf } from "@/server/agents/council/analysts/earnings";
import { opinion } from "@/server/agents/opinions";
import { percent } from "@/server/agents/price-figures";
import { daysBetween } from "@/server/trading/market/calendar";
import type { RuleStrategy } from "./strategy";

const FRESH_DAYS = 7;
const SURPRISE = 0.05;
export const STRONG_NEWS = 0.6;

export const eventDriven: RuleStrategy = {
  id: "event-driven",
  role: "Follows an earnings surprise or strong news of the last week",
  disposition: { riskAppetite: 0.7, suits: { earnings: 1, news: 0.9, surge: 0.3, slump: 0.3, request: 0.7 } },
  evaluate({ symbol, market }) {
    const isFresh = ({ knownAt }: { knownAt: string }): boolean => daysBetween(knownAt, market.day) <= FRESH_DAYS;
    const follow = (strength: number, reason: string): ReturnType<RuleStrategy["evaluate"]> => [
      { symbol, ...opinion(strength >= 1 ? "buy" : strength <= -1 ? "sell" : "hold", strength, reason) },
    ];
    const release = market.earnings(symbol).latest();
    const surprise = release && isFresh(release) ? surpriseOf(release) : null;
    if (surprise !== null)
      return follow(surprise / SURPRISE, `Earnings ${surprise < 0 ? "missed" : "beat"} by ${percent(surprise)}`);
    const news = market.news(symbol).last(3).filter(isFresh);
    const tone = news.length > 0 ? mean(news.map(({ sentiment }) => sentiment)) : 0;
    return Math.abs(tone) < STRONG_NEWS
      ? []
      : follow(tone / STRONG_NEWS, `The latest news has a tone of ${tone.toFixed(2)}`);
  },
};
