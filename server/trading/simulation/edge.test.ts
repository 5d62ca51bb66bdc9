import { mean, sampleCorrelation, standardDeviation } from "simple-statistics";
import { describe, expect, test } from "vitest";
import { BENCHMARK } from "@/server/trading/market/rows";
import { SIGNALS } from "@/server/trading/signal-names";
import {
  earningsReading,
  fundamentalReading,
  MacroReader,
  sentimentReading,
  surpriseOf,
  technicalReading,
} from "./signals";
import { simulateMarket } from "./simulate";

function byDay(rows, field) {
  const days = Map.groupBy(rows, (row) => row[field]);
  return (day) => days.get(day) ?? [];
}

function macroByDay(data) {
  const reader = new MacroReader();
  const readings = new Map();
  let vix = 0;
  for (const point of data.macro) {
    reader.add(point);
    if (point.series === "vix") vix = point.value;
    readings.set(point.knownAt, { macro: reader.reading(), vix });
  }
  return readings;
}

/** What could be known of one company at each close, from the published rows alone, with the next five days' return. */
function observeCompany(data, symbol, macro) {
  const own = (rows) => rows.filter((row) => row.symbol === symbol);
  const bars = own(data.bars);
  const actionsOn = byDay(own(data.actions), "date");
  const [reportsOn, earningsOn, newsOn] = [data.fundamentals, data.earnings, data.news].map((rows) =>
    byDay(own(rows), "knownAt"),
  );
  const reports = own(data.fundamentals).filter((report) => report.knownAt < bars[0].date);
  const [logPrices, sentiments, changes] = [[], [], []];
  let [shares, surprise, daysSince, volatility] = [reports.at(-1).sharesDiluted, 0, 0, 0.014];

  const days = bars.map((bar, index) => {
    let before = bars[index - 1]?.close ?? bar.close;
    for (const { type, value } of actionsOn(bar.date)) {
      before = type === "split" ? before / value : before - value;
      if (type === "split") shares *= value;
    }
    changes.push(Math.log(bar.close / before));
    logPrices.push((logPrices.at(-1) ?? 0) + changes[index]);
    if (index === 250) volatility = standardDeviation(changes);
    reports.push(...reportsOn(bar.date));
    sentiments.push(newsOn(bar.date)[0]?.sentiment ?? null);
    daysSince += 1;
    for (const release of earningsOn(bar.date)) [surprise, daysSince] = [surpriseOf(release), 0];
    const { vix, macro: macroReading } = macro.get(bar.date);
    return {
      readings: {
        fundamental: fundamentalReading(reports, bar.close * shares),
        technical: technicalReading(logPrices, volatility),
        sentiment: sentimentReading(sentiments),
        macro: macroReading,
        earnings: earningsReading(surprise, daysSince),
      },
      rulesOfThumb: {
        fundamental: Math.sign(reports.at(-1).netIncome / reports.at(-2).netIncome - 1.05),
        technical: Math.sign(logPrices[index] - (logPrices[index - 40] ?? 0)),
        sentiment: sentiments[index] ?? 0,
        macro: vix < 17 ? 1 : -1,
        earnings: daysSince < 20 ? Math.sign(surprise) : 0,
      },
    };
  });
  return days.slice(0, -5).map((day, index) => ({ ...day, outcome: logPrices[index + 5] - logPrices[index] }));
}

function observe(options) {
  const data = simulateMarket({ symbols: 12, start: "2000-01-03", days: 5000, seed: 1, ...options });
  const macro = macroByDay(data);
  const companies = data.instruments.filter(({ symbol }) => symbol !== BENCHMARK);
  return companies.flatMap(({ symbol }) => observeCompany(data, symbol, macro));
}

function correlation(days, source, signals = SIGNALS) {
  const combined = days.map((day) => signals.reduce((sum, signal) => sum + day[source][signal], 0));
  return sampleCorrelation(
    combined,
    days.map((day) => day.outcome),
  );
}

describe("the planted edge", () => {
  test("edge 0 leaves nothing to find, in any signal or regime", () => {
    const days = observe({ edge: 0 });
    for (const signal of SIGNALS) expect(Math.abs(correlation(days, "readings", [signal]))).toBeLessThan(0.04);
    const riseRate = (calm) =>
      mean(days.filter((day) => day.rulesOfThumb.macro === calm).map((day) => +(day.outcome > 0)));
    expect(Math.abs(riseRate(1) - riseRate(-1))).toBeLessThan(0.03);
  });

  test("edge 1 is a correlation of 0.4, and each conventional rule of thumb finds some of it", () => {
    const days = observe({ edge: 1 });
    expect(Math.abs(correlation(days, "readings") - 0.4)).toBeLessThan(0.03);
    for (const signal of SIGNALS) expect(correlation(days, "rulesOfThumb", [signal])).toBeGreaterThan(0.05);
  });

  test.each(SIGNALS)("the whole edge can be planted in the %s signal", (signal) => {
    const days = observe({ edge: 1, signals: [signal] });
    expect(Math.abs(correlation(days, "readings", [signal]) - 0.4)).toBeLessThan(0.06);
  });

  test("a signal that is left out carries none of it", () => {
    const days = observe({ edge: 1, signals: ["sentiment"], days: 3000 });
    expect(Math.abs(correlation(days, "readings", ["earnings"]))).toBeLessThan(0.04);
  });
});
