import { parseArgs } from "node:util";
import { DecisionClosed } from "@/server/transactions/decisions";
import { simulate } from "./simulate";

const { values } = parseArgs({
  options: { first: { type: "string", default: "1" }, seeds: { type: "string", default: "10000" } },
});
const [first, seeds] = [Number(values.first), Number(values.seeds)];
if (!Number.isInteger(first) || !Number.isInteger(seeds) || seeds < 1)
  throw new Error("--first and --seeds take whole numbers.");

const seen: Record<string, number> = { crashes: 0 };
let failed = 0;
for (let seed = first; seed < first + seeds; seed++) {
  try {
    const { db, crashes } = await simulate(seed);
    seen.crashes += crashes;
    for (const { payload } of db.events.filter(DecisionClosed.is))
      seen[payload.result] = (seen[payload.result] ?? 0) + 1;
  } catch (error) {
    failed++;
    console.error(seeds === 1 ? error : (error as Error).message);
  }
  if ((seed - first + 1) % 500 === 0) console.error(`${seed - first + 1} of ${seeds} seeds`);
}
console.table(seen);
console.log(`${seeds - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
