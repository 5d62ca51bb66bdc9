// Every command's wall time, from the shell's point of view, beside a small desk and one with 45 times the events.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { round } from "@/server/platform/numbers";
import { countersign } from "./support/cli";
import { withScratchHome } from "./support/scratch";

const SIZES = { small: ["--symbols=6", "--years=1"], large: ["--symbols=37", "--years=8"] };

function timeCommands(home: string, size: string[]): Map<string, number> {
  const times = new Map<string, number>();
  const at = (name: string): string => join(home, name);
  function time(command: string, ...args: string[]): string {
    const began = performance.now();
    const { stdout } = countersign(home, ...command.split(" "), ...args);
    times.set(command, round((performance.now() - began) / 1000, 2));
    return stdout;
  }

  time("--help");
  countersign(home, "status");
  time("market generate", "--out", at("market"), ...size, "--seed=23");
  time("import --dry-run", at("market/bars.csv"));
  time("import", at("market/bars.csv"));
  const { events, fills } = JSON.parse(time("backtest", "--data", at("market"), "--name=desk", "--json"));
  console.log(`${events} events`);
  time("backtest --name=desk", "--data", at("market"));
  time("status");
  const { decision } = fills[Math.floor(fills.length / 2)];
  time("decision show", decision);
  time("decision export", decision, "--out", at("decision.json"));
  writeFileSync(at("key.vkey"), time("audit key"));
  time("decision verify", at("decision.json"), "--key", at("key.vkey"));
  time("audit verify");
  time("audit export", "--desk=desk", "--out", at("export"));
  time("audit verify --dir", at("export"), "--key", at("key.vkey"));
  time("policy export", "--out", at("policies"));
  time("policy check", at("policies/default.yaml"));
  time("halt");
  return times;
}

const runs: Map<string, number>[] = [];
for (const size of Object.values(SIZES)) runs.push(await withScratchHome(async (home) => timeCommands(home, size)));
const [small = new Map(), large = new Map()] = runs;
console.table(
  Object.fromEntries(
    [...small].map(([command, seconds]) => [
      command,
      { "small, s": seconds, "large, s": large.get(command), ratio: round(large.get(command) / seconds, 1) },
    ]),
  ),
);
