// Times `countersign import` on a million bars, beside the dry run that only reads them.
// Run with: npm run build && npm run bench -- import
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { projectRoot } from "@/server/platform/project-root";
import { writeDataFolder } from "@/server/trading/files/write-folder";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { withScratchHome } from "./support/scratch";

const REPORT_PEAK = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";

function measure(home: string, ...options: string[]): { added: number; seconds: number; peakMb: number } {
  const command = [join(projectRoot(), "dist", "countersign.js"), "import", join(home, "market", "bars.csv"), "--json"];
  const env = { ...process.env, COUNTERSIGN_HOME: home, DATABASE_URL: "" };
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--import", REPORT_PEAK, ...command, ...options], { env, encoding: "utf8" });
  if (run.status !== 0) throw new Error(run.stderr);
  return {
    added: JSON.parse(run.stdout).files[0].added ?? 0,
    seconds: Math.round(performance.now() - started) / 1000,
    peakMb: Math.round(Number(run.stderr.trim().split("\n").at(-1)) / 1024),
  };
}

await withScratchHome(async (home) => {
  const market = simulateMarket({ symbols: 199, start: "2000-01-03", days: 5000, seed: 1, edge: 0 });
  await writeDataFolder(join(home, "market"), { ...market, news: [] });
  const runs = { "dry run": measure(home, "--dry-run"), import: measure(home), "the same again": measure(home) };
  console.table(runs);
  console.log(
    `Importing takes ${(runs.import.seconds / runs["dry run"].seconds).toFixed(1)} times as long as reading.`,
  );
});
