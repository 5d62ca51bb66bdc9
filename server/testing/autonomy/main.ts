import { parseArgs } from "node:util";
import { formatPercent } from "@/server/platform/figures";
import { afterSwitchOff, daysToEligibility } from "./desks";
import { luckWithNoEdge } from "./no-edge";

const { values } = parseArgs({
  options: { runs: { type: "string", default: "1000" }, seeds: { type: "string", default: "10" } },
});
const runs = Number(values.runs);
const seeds = Array.from({ length: Number(values.seeds) }, (_, index) => index + 1);
if (!(runs >= 1 && seeds.length >= 1)) {
  console.error("error: --runs and --seeds take a number of at least 1.");
  process.exit(2);
}

console.log(`No edge: ${runs} runs of four years on 20 instruments, checked daily`);
const luck = Object.entries(luckWithNoEdge({ runs }));
console.table(
  luck.map(([agent, { naive, passed, eligible }]) => ({
    agent,
    "plain 5% test": formatPercent(naive / runs),
    "skill test": formatPercent(passed / runs),
    "ever eligible": formatPercent(eligible / runs),
  })),
);

console.log("Edge 1: the whole council on 20 instruments for up to four years, in trading days");
const desks = [];
for (const seed of seeds) {
  const toEligibility = await daysToEligibility({ seed });
  const { before, toDistrust = null, toChallenge = null } = await afterSwitchOff({ seed });
  desks.push({ seed, toEligibility, trustAtSwitchOff: before.trust, toDistrust, toChallenge });
}
console.table(desks);

const luckPasses = luck.some(([agent, { eligible }]) => eligible > (agent === "base-rate" ? 0 : 0.05 * runs));
const skillFails = desks.filter(({ toEligibility }) => toEligibility !== null).length < 0.9 * seeds.length;
if (luckPasses || skillFails || desks.some(({ toChallenge }) => toChallenge === null)) process.exitCode = 1;
