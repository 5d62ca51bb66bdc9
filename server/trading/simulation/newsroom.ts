import { round } from "@/server/platform/numbers";
import type { Day, Instrument, NewsItem } from "@/server/trading/market/rows";
import type { Random } from "./random";

const STORY_CHANCE = 0.6;

const HEADLINES = {
  good: [
    "wins a large contract",
    "raises its outlook",
    "is upgraded on strong demand",
    "gains market share",
    "launches a product to warm reviews",
    "settles a dispute on good terms",
  ],
  plain: [
    "holds its investor day",
    "names a new finance chief",
    "repeats its guidance",
    "reorganises a division",
    "renews a supply agreement",
  ],
  bad: [
    "warns of weak orders",
    "is downgraded on rising costs",
    "recalls a product",
    "faces a regulator's inquiry",
    "loses a major customer",
    "delays a launch",
  ],
};

/** Stories about one company. Their tone has a mood that lasts some days, and echoes the last move in the price. */
export class Newsroom {
  private mood = 0;

  constructor(
    private readonly company: Instrument,
    private readonly random: Random,
  ) {}

  /** The story of `previousDay`, if there was one. `priceShock` is that day's move in standard deviations. */
  publish(day: Day, previousDay: Day, priceShock: number): NewsItem | null {
    const { random } = this;
    this.mood = 0.9 * this.mood + 0.42 * random.normal() + 0.05 * priceShock;
    if (!random.chance(STORY_CHANCE)) return null;
    // Adding zero turns -0 into 0, which is what a file would give back.
    const sentiment = round(Math.tanh(0.35 * this.mood + 0.15 * random.normal()), 3) + 0;
    const tone = Math.abs(sentiment) < 0.15 ? "plain" : sentiment > 0 ? "good" : "bad";
    return {
      knownAt: day,
      date: previousDay,
      symbol: this.company.symbol,
      source: "simulated",
      sentiment,
      count: 1,
      headline: `${this.company.name} ${random.pick(HEADLINES[tone])}`,
      url: null,
    };
  }
}
