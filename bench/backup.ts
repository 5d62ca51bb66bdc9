// Times a backup, a restore and a full verification beside the backtest that made the data, at two sizes.
// npm run bench -- backup [years]
import { statSync } from "node:fs";
import { join } from "node:path";
import { round } from "@/server/platform/numbers";
import { countersign } from "./support/cli";
import { withScratchHome } from "./support/scratch";

/** On 22 symbols, twelve years are about a million events. */
const YEARS = Number(process.argv[2] ?? 12);

function timed(home: string, ...args: string[]): { stdout: string; seconds: number; peakMb: number } {
  const started = performance.now();
  return { ...countersign(home, ...args), seconds: (performance.now() - started) / 1000 };
}

for (const years of [Math.ceil(YEARS / 6), YEARS]) {
  await withScratchHome(async (home) => {
    const [data, file] = [join(home, "market"), join(home, "backup.zip")];
    countersign(home, "market", "generate", "--out", data, "--symbols", "22", "--years", `${years}`, "--seed", "1");
    const backtest = timed(home, "backtest", "--data", data, "--json");
    const runs = {
      backtest,
      backup: timed(home, "backup", "--out", file),
      "audit verify": timed(home, "audit", "verify"),
      "restore, which verifies too": await withScratchHome(async (target) => timed(target, "restore", file)),
    };

    const { events } = JSON.parse(backtest.stdout) as { events: number };
    console.log(`${events} events, in a file of ${round(statSync(file).size / 1e6, 1)} MB`);
    const rows = Object.entries(runs).map(([name, { seconds, peakMb }]) => [
      name,
      {
        seconds: round(seconds, 1),
        "events/s": Math.round(events / seconds),
        "share of the backtest": round(seconds / backtest.seconds, 2),
        peakMb,
      },
    ]);
    console.table(Object.fromEntries(rows));
  });
}
