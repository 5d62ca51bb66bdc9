import { addDays, nextTradingDay } from "@/server/trading/market/calendar";
import { ROW_ORDER } from "@/server/trading/market/row-order";
import { BENCHMARK, barsOnly, type Day, type MarketData } from "@/server/trading/market/rows";
import { SIGNALS, type Signal } from "@/server/trading/signal-names";
import { Company, type Session } from "./company";
import { Economy } from "./economy";
import { PlantedEdge } from "./edge";
import { Listing } from "./listing";
import { fictionalCompany, SECTORS } from "./names";
import { seededRandom } from "./random";
import { MacroReader } from "./signals";

interface SimulationOptions {
  /** Companies, not counting the benchmark. */
  symbols: number;
  /** The first bar is on this day, or on the next trading day. */
  start: Day;
  /** Trading days. */
  days: number;
  seed: number;
  /** 0 has no signal. 1 is a correlation of 0.4 between the combined signals and the next five days' return. */
  edge: number;
  /** The signals that carry the edge, by default all five. */
  signals?: readonly Signal[];
}

/** Long enough for two annual reports, so that growth can be read on the first day. */
const HISTORY_CALENDAR_DAYS = 740;
const BENCHMARK_VOLATILITY = 0.009;

/** Each day draws its random numbers after the day before, so a longer run begins with the shorter one. */
export function simulateMarket({ symbols, start, days, seed, edge, signals = SIGNALS }: SimulationOptions): MarketData {
  const random = seededRandom(seed);
  const economy = new Economy(random);
  const macro = new MacroReader();
  const planted = new PlantedEdge(edge, signals);
  const companies = Array.from(
    { length: symbols },
    (_, index) => new Company(fictionalCompany(index), planted, random),
  );
  const benchmark = new Listing({ symbol: BENCHMARK, price: 200, splitAbove: 2000, turnover: 20e9 }, random);
  const instruments = [
    ...companies.map((company) => company.instrument),
    { symbol: BENCHMARK, name: "Simulated market index", sector: null },
  ];
  const out: MarketData = { ...barsOnly([]), instruments };

  let previousDay = nextTradingDay(addDays(start, -HISTORY_CALENDAR_DAYS));
  for (let listedDays = 0; listedDays < days;) {
    const day = nextTradingDay(previousDay);
    for (const point of economy.publish(day, previousDay)) {
      macro.add(point);
      out.macro.push(point);
    }
    const session: Session = {
      day,
      previousDay,
      listed: day >= start,
      turbulence: economy.turbulence,
      macroReading: macro.reading(),
      marketShock: random.normal(),
      sectorShocks: new Map(SECTORS.map((sector) => [sector, random.normal()])),
    };
    if (session.listed) {
      tradeBenchmark(benchmark, session, companies, out);
      listedDays += 1;
    }
    for (const company of companies) company.passDay(session, out);
    economy.passDay(session.marketShock);
    previousDay = day;
  }
  for (const list of Object.keys(out) as (keyof MarketData)[]) sortList(out, list);
  return out;
}

/** The index takes the market's shock and the drift that the companies have in common. */
function tradeBenchmark(benchmark: Listing, session: Session, companies: readonly Company[], out: MarketData): void {
  const split = benchmark.splitIfDue();
  if (split !== null) out.actions.push({ date: session.day, symbol: BENCHMARK, type: "split", value: split });
  const drift = companies.reduce((sum, company) => sum + company.drift, 0) / companies.length;
  const volatility = BENCHMARK_VOLATILITY * session.turbulence;
  const plantedDrift = BENCHMARK_VOLATILITY * drift;
  out.bars.push(benchmark.trade(session.day, { volatility, shock: session.marketShock, plantedDrift, gap: 0 }));
}

function sortList<List extends keyof MarketData>(data: MarketData, list: List): void {
  const rows: MarketData[List][number][] = data[list];
  rows.sort(ROW_ORDER[list]);
}
