import type { SettingSpec } from "./settings";

/** What an agent may spend in a day. */
export type Budgets = Record<"intents" | "tokens" | "dollars", number>;

function kpi(key: string, initial: number, tighter: "higher" | "lower", label: string): SettingSpec {
  return { key, initial, tighter, label, type: "ratio", min: 0, max: 1, group: "Autonomy", perAgent: true };
}

function count(key: string, initial: number, max: number, tighter: "higher" | "lower", label: string): SettingSpec {
  return { key, initial, max, tighter, label, type: "count", min: 1, group: "Autonomy" };
}

function budget(key: string, initial: number, max: number, label: string): SettingSpec {
  return { key, initial, max, label, type: "count", min: 0, tighter: "lower", group: "Budgets", perAgent: true };
}

export const AUTONOMY_SETTINGS: readonly SettingSpec[] = [
  budget("tokens-a-day", 2_000_000, 1e9, "Tokens that an agent may use in a day"),
  budget("dollars-a-day", 5, 100_000, "Dollars that an agent may spend on models in a day"),
  kpi("promotion.accuracy", 0.52, "higher", "Least accuracy for promotion"),
  kpi("promotion.calibration", 0.88, "higher", "Least calibration for promotion"),
  kpi("promotion.compliance", 0.99, "higher", "Least compliance for promotion"),
  kpi("promotion.response", 0.95, "higher", "Least response rate for promotion"),
  kpi("promotion.budget", 0.8, "lower", "Most budget use for promotion"),
  count("promotion.days", 20, 250, "higher", "Trading days in a row on which every KPI must be met"),
  count("demotion.violations", 3, 100, "lower", "Violations that cost a level"),
  count("demotion.days", 20, 250, "higher", "Trading days within which violations add up"),
  {
    key: "challenge-accuracy",
    initial: 0.5,
    tighter: "higher",
    type: "ratio",
    min: 0,
    max: 1,
    group: "Autonomy",
    label: "Accuracy below which the calibrator challenges a scorer",
  },
];
