// Times the data folder reader on a million bars, beside the CSV parser alone on the same file.
// Run with: npm run bench -- read-data
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { readDataFolder } from "@/server/trading/files/read-folder";
import { writeDataFolder } from "@/server/trading/files/write-folder";
import { simulateMarket } from "@/server/trading/simulation/simulate";

const STEPS: Record<string, (dir: string) => Promise<unknown>> = {
  write: (dir) => {
    const market = simulateMarket({ symbols: 199, start: "2000-01-03", days: 5000, seed: 1, edge: 0 });
    return writeDataFolder(dir, { ...market, news: [] });
  },
  parser: async (dir) => parse(readFileSync(join(dir, "bars.csv"))),
  reader: readDataFolder,
};

/** Each step gets a process of its own, so that its peak memory is its own. */
function measure(step: string, dir: string): { seconds: number; peakMb: number } {
  const args = [...process.execArgv, import.meta.filename, step, dir];
  return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

const [step, stepDir] = process.argv.slice(2);
if (step && stepDir) {
  const started = performance.now();
  await STEPS[step]?.(stepDir);
  const seconds = Math.round(performance.now() - started) / 1000;
  console.log(JSON.stringify({ seconds, peakMb: Math.round(process.resourceUsage().maxRSS / 1024) }));
} else {
  const dir = mkdtempSync(join(tmpdir(), "countersign-bench-"));
  try {
    measure("write", dir);
    const parser = measure("parser", dir);
    const reader = measure("reader", dir);
    console.table({ "csv-parse alone": parser, readDataFolder: reader });
    console.log(`Reading and checking takes ${(reader.seconds / parser.seconds).toFixed(1)} times as long as parsing.`);
  } finally {
    rmSync(dir, { recursive: true });
  }
}
