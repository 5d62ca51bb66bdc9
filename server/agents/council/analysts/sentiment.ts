import { mean } from "simple-statistics";
import { memoize, memoizeWeakly } from "@/server/platform/memoize";
import { NewsPublished, storyKey } from "@/server/trading/market/events";
import type { NewsItem } from "@/server/trading/market/rows";
import type { Known } from "@/server/trading/market/series";
import { type Analyst, lean } from "./analyst";

const RECENT_DAYS = 5;
const BASELINE_ITEMS = 200;
/** Imagined neutral items, so that a source's first few stories do not become its norm. */
const BASELINE_PRIOR = 20;

/** One instrument's news in columns, since each decision reads 200 items again. */
class Coverage {
  readonly keys: string[] = [];
  readonly tones: number[] = [];
  /** Each source has a number. */
  readonly sources: number[] = [];
  private readonly numbers = new Map<string, number>();

  catchUp(news: Known<NewsItem>): void {
    for (const item of news.from(this.keys.length)) {
      const source = this.numbers.get(item.source) ?? this.numbers.size;
      this.numbers.set(item.source, source);
      this.sources.push(source);
      this.tones.push(item.sentiment);
      this.keys.push(storyKey(item));
    }
  }

  usualTone(source: number, from: number, to: number): number {
    let sum = 0;
    let count = BASELINE_PRIOR;
    for (let place = from; place < to; place++) {
      if (this.sources[place] !== source) continue;
      sum += this.tones[place] as number;
      count++;
    }
    return sum / count;
  }
}

const coverageOf = memoizeWeakly((_series: object) => new Coverage());

export const sentiment: Analyst = {
  id: "sentiment",
  role: "Reads the last week's news against the usual tone of each source",
  triggers: [NewsPublished],
  analyse(symbol, market) {
    const news = market.news(symbol);
    const since = market.sessions(RECENT_DAYS)[0] ?? market.day;
    let fresh = 0;
    while (fresh < BASELINE_ITEMS && (news.latest(fresh)?.knownAt ?? "") >= since) fresh++;
    if (fresh === 0) return { abstained: "No recent news" };

    const coverage = coverageOf(news.identity);
    coverage.catchUp(news);
    const start = news.length - fresh;
    const stories = new Map<string | undefined, number>();
    for (let place = start; place < news.length; place++) stories.set(coverage.keys[place], place);
    const recent = [...stories.values()];
    const usualFor = memoize((source: number) =>
      coverage.usualTone(source, Math.max(0, news.length - BASELINE_ITEMS), start),
    );
    const tone = mean(recent.map((place) => coverage.tones[place] as number));
    const usual = mean(recent.map((place) => usualFor(coverage.sources[place] as number)));
    return {
      score: lean(tone, usual, 0.3),
      confidence: 0.4 + 0.08 * Math.min(recent.length, 5),
      evidence: { tone, usual, stories: recent.length },
    };
  },
};
