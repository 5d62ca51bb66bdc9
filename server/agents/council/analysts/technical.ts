import { ROC, RSI, SMA } from "trading-signals";
import { defineProjection } from "@/server/mesh/projection";
import { sessionClose } from "@/server/trading/market/calendar";
import type { AdjustedBar } from "@/server/trading/market/market";
import type { Known } from "@/server/trading/market/series";
import { looksLikeSplit } from "@/server/trading/market/split-jump";
import { Question, RequestClosed } from "@/server/transactions/outcomes";
import { type Analyst, combine, type Finding, lean } from "./analyst";

const LONGEST_WINDOW = 60;
const REAL_MOVE = "A real move";

/** When a person last said that a jump in an instrument was real. */
export const confirmedJumps = defineProjection<Record<string, number>>(
  "confirmed-jumps",
  () => ({}),
  (on) => [
    on(RequestClosed, (confirmed, { subject, time, payload }) => {
      if (subject !== null && payload.topic === "question" && payload.note === REAL_MOVE) confirmed[subject] = time;
    }),
  ],
);

/** Each bar is fed in once. They follow from the bars alone, so a restart simply feeds them again. */
class Indicators {
  private readonly sma = new SMA(50);
  private readonly month = new ROC(20);
  private readonly quarter = new ROC(LONGEST_WINDOW);
  private readonly rsi = new RSI(14);
  private seen = 0;
  private lastPrice = 0;
  evidence: Record<"aboveMean50" | "momentum20" | "momentum60" | "rsi", number> | null = null;
  /** A jump that looks like a split which the data does not list, while it is still inside a window. */
  jump: { date: string; index: number } | null = null;

  catchUp(bars: Known<AdjustedBar>): void {
    for (const { date, open, close, splitFactor } of bars.from(this.seen)) {
      if (this.seen > 0 && looksLikeSplit(this.lastPrice, open * splitFactor)) this.jump = { date, index: this.seen };
      if (this.jump && this.seen - this.jump.index >= LONGEST_WINDOW) this.jump = null;
      this.seen++;
      this.lastPrice = close * splitFactor;
      const [mean, momentum20, momentum60, rsi] = [this.sma, this.month, this.quarter, this.rsi].map((indicator) =>
        indicator.add(this.lastPrice),
      );
      if (mean == null || momentum20 == null || momentum60 == null || rsi == null) continue;
      this.evidence = { aboveMean50: this.lastPrice / mean - 1, momentum20, momentum60, rsi };
    }
  }
}

function doubt(symbol: string, date: string, today: string): Finding {
  const question = Question.draft({
    question: `${symbol} jumped on ${date} by about the ratio of a split, but the data lists none. Which is it?`,
    options: [REAL_MOVE, "An unlisted split"],
  });
  return { abstained: `The jump on ${date} may be an unlisted split`, question: date === today ? question : undefined };
}

export function technical(): Analyst {
  const bySymbol = new Map<string, Indicators>();
  return {
    id: "technical",
    role: "Reads the price: trend against the 50-day mean, momentum and RSI",
    analyse(symbol, market, state) {
      const indicators = bySymbol.getOrInsertComputed(symbol, () => new Indicators());
      indicators.catchUp(market.bars(symbol));
      const { evidence, jump } = indicators;
      if (jump && (state.read(confirmedJumps)[symbol] ?? 0) < sessionClose(jump.date))
        return doubt(symbol, jump.date, market.bars(symbol).latest()?.date ?? market.day);
      if (!evidence) return { abstained: "Too little price history" };

      const { aboveMean50, momentum20, momentum60, rsi } = evidence;
      const score = combine([lean(aboveMean50, 0, 0.07), lean(momentum20, 0, 0.08), lean(momentum60, 0, 0.14)]);
      // A trend that RSI calls overstretched is still a trend, but a less certain one.
      const stretch = Math.max(0, Math.abs(rsi - 50) - 20) / 30;
      return { score, confidence: 0.8 - 0.35 * stretch, evidence };
    },
  };
}
