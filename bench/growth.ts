// How the time per decision of a backtest changes with ten times the history, and ten times the symbols.
import { join } from "node:path";
import { round } from "@/server/platform/numbers";
import { countersign } from "./support/cli";
import { withScratchHome } from "./support/scratch";

const SIZES = { base: [15, 2], "ten times the history": [15, 20], "ten times the symbols": [150, 2] };

await withScratchHome(async (home) => {
  const runs = Object.entries(SIZES).map(([name, [symbols, years]]) => {
    const folder = join(home, name);
    countersign(home, "market", "generate", "--out", folder, `--symbols=${symbols}`, `--years=${years}`, "--seed=7");
    const { stdout, peakMb } = countersign(home, "backtest", "--data", folder, "--json");
    const { decisions, seconds } = JSON.parse(stdout);
    return { name, decisions, msEach: round((1000 * seconds) / decisions, 3), peakMb };
  });
  console.table(runs.map((run) => ({ ...run, ratio: round(run.msEach / (runs[0]?.msEach ?? 1), 2) })));
});
