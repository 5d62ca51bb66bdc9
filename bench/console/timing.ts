import { median, quantile } from "simple-statistics";
import { messageOf } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import type { Subjects } from "./subjects";

const MAX_REFUSALS = 30;

type Pair = Record<"small" | "large", Subjects>;

export interface Case {
  name: string;
  /** Milliseconds, or undefined if it was refused. */
  time(subjects: Subjects): Promise<number | undefined>;
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export const p95 = (times: number[]): number => round(quantile(times, 0.95), 1);

async function answered({ time }: Case, subjects: Subjects): Promise<number> {
  for (let tries = 0; tries < MAX_REFUSALS; tries++) {
    const ms = await time(subjects);
    if (ms !== undefined) return ms;
  }
  throw new Error("It refuses every input.");
}

/** The installs take turns, so that a busy moment falls on both. The first call, which may build a rollup, is shown apart. */
async function figuresOf(one: Case, samples: number, { small, large }: Pair): Promise<Record<string, number>> {
  await answered(one, small);
  const first = await answered(one, large);
  const [few, many]: [number[], number[]] = [[], []];
  while (many.length < samples) {
    few.push(await answered(one, small));
    many.push(await answered(one, large));
  }
  return {
    "p95 small": p95(few),
    "p95 large": p95(many),
    ratio: round(p95(many) / p95(few), 2),
    "ratio of medians": round(median(many) / median(few), 2),
    "first large": Math.round(first),
  };
}

/** Prints a table, slowest first. A case that fails stops no other, and fails the run. */
export async function compare(title: string, cases: Case[], samples: number, pair: Pair): Promise<void> {
  const rows: [string, Record<string, number>][] = [];
  for (const one of cases) {
    try {
      rows.push([one.name, await figuresOf(one, samples, pair)]);
    } catch (error) {
      console.error(`${one.name} failed: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
  if (rows.length === 0) return;
  console.log(`\n${title}: milliseconds, ${samples} samples each`);
  console.table(Object.fromEntries(rows.sort(([, a], [, b]) => Number(b["p95 large"]) - Number(a["p95 large"]))));
}
