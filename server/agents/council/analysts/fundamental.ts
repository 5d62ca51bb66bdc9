import { latestReport } from "@/server/trading/market/reports";
import { type Analyst, combine, lean } from "./analyst";

/** The usual value and the spread of each measure among large companies. */
const NORMS = {
  earningsYield: [0.05, 0.03],
  revenueGrowth: [0.04, 0.12],
  profitGrowth: [0.05, 0.3],
  returnOnEquity: [0.16, 0.15],
} as const;

export const fundamental: Analyst = {
  id: "fundamental",
  role: "Reads the latest annual report: earnings yield, growth and return on equity",
  analyse(symbol, market) {
    if (market.fundamentals(symbol).length === 0) return { abstained: "No annual report yet" };
    const reading = latestReport(market, symbol);
    if (!reading) return { abstained: "The last report is too old" };
    const { report: _, ...measures } = reading;
    const known = Object.entries(measures).filter((entry): entry is [keyof typeof NORMS, number] => entry[1] !== null);
    if (known.length === 0) return { abstained: "The report has no usable figures" };
    return {
      score: combine(known.map(([name, value]) => lean(value, NORMS[name][0], NORMS[name][1]))),
      confidence: 0.35 + 0.1 * known.length,
      evidence: Object.fromEntries(known),
    };
  },
};
