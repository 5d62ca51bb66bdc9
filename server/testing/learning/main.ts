import { parseArgs } from "node:util";
import { attributionWith, experimentWith, PAIRS } from "./studies";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, seeds: { type: "string", default: "10" } },
});
const upTo = (count: string) => Array.from({ length: Number(count) }, (_, index) => index + 1);

console.log(`Attribution: edge 1 in two signals, ${values.seeds} seeds a pair, four years on 20 instruments`);
const pairs = PAIRS.map((pair, index) => {
  const runs = upTo(values.seeds).map((seed) => attributionWith(pair, 100 * index + seed));
  const mistaken = runs.flatMap((run) => run.mistaken);
  const intervals = runs.reduce((sum, { others }) => sum + others, 0);
  const first = runs.filter(({ ranksFirst }) => ranksFirst).length;
  return {
    planted: pair.join(" and "),
    first,
    "cover zero": intervals - mistaken.length,
    intervals,
    mistaken: [...new Set(mistaken)].join(),
  };
});
console.table(pairs);

const lucky = upTo(values.runs).filter((seed) => experimentWith(seed)).length;
console.log(
  `Experiments with no edge, four variants, checked daily for four years: a variant won in ${lucky} of ${values.runs}`,
);
if (lucky > 0.05 * Number(values.runs)) process.exitCode = 1;
