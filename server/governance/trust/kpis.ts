import { z } from "zod";
import { round } from "@/server/platform/numbers";

/** KPIs look back over this many scored trading days. */
export const WINDOW_DAYS = 60;
/** On fewer days than this, accuracy and calibration are not stated. */
const MIN_DAYS = 20;
export const BIN_WIDTH = 0.05;

/** Forecasts of one width of probability: their place from 0, how many, their sum, and how many came true. */
const binSchema = z.tuple([z.int(), z.int(), z.number(), z.int()]);

export type Bin = z.infer<typeof binSchema>;

/** What one trading day adds to the KPIs. */
export const dayCountsSchema = z.object({
  forecasts: z.int(),
  /** Forecasts that lay on the right side of 50%. */
  hits: z.int(),
  bins: z.array(binSchema),
  answers: z.int(),
  failures: z.int(),
  /** Intents and calls to a model. */
  actions: z.int(),
  violations: z.int(),
  /** The largest share used of any of its budgets. */
  budgetUse: z.number(),
});

export type DayCounts = z.infer<typeof dayCountsSchema>;

export const KPIS = {
  accuracy: { label: "Accuracy", of: "forecast", meaning: "Forecasts on the right side of 50%" },
  calibration: { label: "Calibration", of: "forecast", meaning: "100% less the mean gap between forecast and outcome" },
  compliance: { label: "Compliance", of: "action", meaning: "Intents and model calls without a violation" },
  budget: { label: "Budget use", of: "day", meaning: "The mean daily use of its tightest budget" },
  response: { label: "Response rate", of: "request", meaning: "Requests that it answered, or abstained on" },
} as const;

export type KpiName = keyof typeof KPIS;

export const KPI_NAMES = Object.keys(KPIS) as [KpiName, ...KpiName[]];

export const kpiSchema = z.object({
  name: z.enum(KPI_NAMES),
  /** Null while there is not enough evidence. */
  value: z.number().nullable(),
  sample: z.int(),
  threshold: z.number(),
  met: z.boolean(),
});

export type Kpi = z.infer<typeof kpiSchema>;

export function mergeBins(...lists: (readonly Bin[])[]): Bin[] {
  const merged: Bin[] = [];
  for (const bins of lists) {
    for (const added of bins) {
      const place = added[0];
      const bin = merged[place] ?? [place, 0, 0, 0];
      merged[place] = bin;
      bin[1] += added[1];
      bin[2] += added[2];
      bin[3] += added[3];
    }
  }
  return Object.values(merged);
}

/** Budget use must stay under its threshold, and the others at or over theirs. */
export function kpisOf(days: readonly DayCounts[], thresholds: Readonly<Record<KpiName, number>>): Kpi[] {
  const total = (count: (day: DayCounts) => number): number => days.reduce((sum, day) => sum + count(day), 0);
  const forecasts = total((day) => day.forecasts);
  const violations = total((day) => day.violations);
  const actions = Math.max(
    violations,
    total((day) => day.actions),
  );
  const failures = total((day) => day.failures);
  const asked = failures + total((day) => day.answers);
  const gaps = mergeBins(...days.map(({ bins }) => bins)).reduce(
    (sum, [, , stated, rose]) => sum + Math.abs(stated - rose),
    0,
  );
  const isEnough = total((day) => Math.sign(day.forecasts)) >= MIN_DAYS;

  const measured: Record<KpiName, [value: number | null, sample: number]> = {
    accuracy: [isEnough ? total((day) => day.hits) / forecasts : null, forecasts],
    calibration: [isEnough ? 1 - gaps / forecasts : null, forecasts],
    compliance: [1 - violations / Math.max(1, actions), actions],
    budget: [total((day) => day.budgetUse) / Math.max(1, days.length), Math.min(days.length, WINDOW_DAYS)],
    response: [asked > 0 ? 1 - failures / asked : null, asked],
  };
  return KPI_NAMES.map((name) => {
    const [[value, sample], threshold] = [measured[name], thresholds[name]];
    const met = value !== null && (name === "budget" ? value <= threshold : value >= threshold);
    return { name, value: value === null ? null : round(value), sample, threshold, met };
  });
}
