import type { Command } from "commander";
import { numberBetween, wholeNumberBetween } from "@/server/cli/option-values";
import { type OutputOptions, printResult } from "@/server/cli/output";
import { CountersignError } from "@/server/platform/errors";
import { TRADING_DAYS_A_YEAR } from "@/server/trading/market/rows";

/** About 1.5 million bars, which keeps every file within the limits of the reader. */
const MAX_SYMBOL_YEARS = 6000;

interface GenerateOptions extends OutputOptions {
  out: string;
  symbols: number;
  years: number;
  seed: number;
  edge: number;
  startYear: number;
  force?: boolean;
}

export function register(program: Command): void {
  program
    .command("market")
    .description("work with market data")
    .command("generate")
    .description("write a data folder for a simulated market")
    .requiredOption("--out <dir>", "the folder to write")
    .requiredOption("--symbols <n>", "companies besides the benchmark, 1 to 1000", wholeNumberBetween(1, 1000))
    .requiredOption("--years <n>", "years of 252 trading days, 1 to 50", wholeNumberBetween(1, 50))
    .requiredOption("--seed <n>", "the same seed gives the same market", wholeNumberBetween(0, 2 ** 32 - 1))
    .option("--edge <x>", "planted signal, 0 to 2: 0 has none, 1 is a correlation of 0.4", numberBetween(0, 2), 0)
    .option("--start-year <year>", "the year of the first bar", wholeNumberBetween(1975, 2100), 2015)
    .option("--force", "replace data files that are already in the folder")
    .action(generate);
}

async function generate(options: GenerateOptions): Promise<void> {
  const { out, symbols, years, seed, edge } = options;
  if (symbols * years > MAX_SYMBOL_YEARS) {
    throw new CountersignError("invalid", `--symbols times --years may be at most ${MAX_SYMBOL_YEARS}.`);
  }
  const { simulateMarket } = await import("@/server/trading/simulation/simulate");
  const { writeDataFolder } = await import("@/server/trading/files/write-folder");
  const days = years * TRADING_DAYS_A_YEAR;
  const data = simulateMarket({ symbols, start: `${options.startYear}-01-01`, days, seed, edge });
  await writeDataFolder(out, data, options.force);

  const firstDate = data.bars.at(0)?.date;
  const lastDate = data.bars.at(-1)?.date;
  printResult(
    options,
    { out, symbols, days, bars: data.bars.length, firstDate, lastDate, seed, edge },
    `Wrote ${symbols} fictional ${symbols === 1 ? "company" : "companies"} and a benchmark to ${out}, ` +
      `from ${firstDate} to ${lastDate}, with ${edge === 0 ? "no planted edge" : `a planted edge of ${edge}`}.`,
  );
}
