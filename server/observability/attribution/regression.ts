import { mean } from "simple-statistics";

/** A least-squares problem as sums, which add up across observations. The first column is the intercept. */
export interface Moments {
  count: number;
  /** X'X, row after row. */
  xx: number[];
  xy: number[];
}

export interface Normal {
  mean: number;
  sd: number;
}

/** With fewer blocks than this, the spread between them says too little. */
const MIN_BLOCKS = 6;
const MAX_BLOCKS = 12;
/** Keeps a signal that never moves from making the problem singular. */
const RIDGE = 1e-3;

export function noMoments(inputs: number): Moments {
  return { count: 0, xx: new Array((inputs + 1) ** 2).fill(0), xy: new Array(inputs + 1).fill(0) };
}

export function observe(moments: Moments, inputs: readonly number[], outcome: number): void {
  const row = [1, ...inputs];
  moments.count++;
  row.forEach((x, i) => {
    moments.xy[i] = (moments.xy[i] as number) + x * outcome;
    row.forEach((other, j) => {
      moments.xx[i * row.length + j] = (moments.xx[i * row.length + j] as number) + x * other;
    });
  });
}

export function plus(a: Moments, b: Moments, sign = 1): Moments {
  return {
    count: a.count + sign * b.count,
    xx: a.xx.map((value, index) => value + sign * (b.xx[index] as number)),
    xy: a.xy.map((value, index) => value + sign * (b.xy[index] as number)),
  };
}

/** The standard deviation of one input. */
export function spreadOf({ count, xx, xy }: Moments, input: number): number {
  const column = input + 1;
  const variance = (xx[column * xy.length + column] as number) / count - ((xx[column] as number) / count) ** 2;
  return Math.sqrt(Math.max(0, variance));
}

/** Gauss-Jordan elimination. X'X with a ridge is positive definite, so it needs no pivoting. */
function solve({ xx, xy }: Moments): number[] {
  const size = xy.length;
  const rows = xy.map((y, i) => [...xx.slice(i * size, (i + 1) * size).map((x, j) => (i === j ? x + RIDGE : x)), y]);
  rows.forEach((pivot, i) => {
    for (const row of rows) {
      const factor = row === pivot ? 0 : (row[i] as number) / (pivot[i] as number);
      for (let j = i; j <= size; j++) row[j] = (row[j] as number) - factor * (pivot[j] as number);
    }
  });
  return rows.map((row, i) => (row[size] as number) / (row[i] as number));
}

/** What the signals miss can last for months, so blocks grow longer as more of them are known. */
function joined(blocks: readonly Moments[]): Moments[] {
  const length = Math.ceil(blocks.length / MAX_BLOCKS);
  return blocks
    .filter((_, index) => index % length === 0)
    .map((_, index) => blocks.slice(index * length, (index + 1) * length).reduce((sum, block) => plus(sum, block)));
}

/**
 * Each coefficient, with its uncertainty from leaving out one block of days at a time. Outcomes within a block overlap
 * and move together, so counting them as independent would make noise look certain.
 */
export function fitBlocks(shortBlocks: readonly Moments[]): Normal[] | null {
  const blocks = joined(shortBlocks);
  const count = blocks.length;
  if (count < MIN_BLOCKS) return null;
  const all = blocks.reduce((sum, block) => plus(sum, block));
  const without = blocks.map((block) => solve(plus(all, block, -1)));
  // Neighbouring blocks still share four days, which hides up to 2 parts in 25 of the variance. Few blocks call for Student's t.
  const widening = (25 / 23) * (1 + 1.35 / (count - 2)) ** 2;
  return solve(all).map((estimate, column) => {
    const values = without.map((fit) => fit[column] as number);
    const centre = mean(values);
    const variance = (count - 1) * mean(values.map((value) => (value - centre) ** 2));
    return { mean: estimate, sd: Math.sqrt(variance * widening) };
  });
}

/** Bayes' rule for a normal prior and a normal likelihood. */
export function posterior(prior: Normal, evidence: Normal | undefined): Normal {
  if (!evidence) return prior;
  const weight = prior.sd ** 2 / (prior.sd ** 2 + evidence.sd ** 2);
  return { mean: prior.mean + weight * (evidence.mean - prior.mean), sd: prior.sd * Math.sqrt(1 - weight) };
}
