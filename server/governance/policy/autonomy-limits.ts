import { KPI_NAMES } from "@/server/governance/trust/kpis";
import type { Bar } from "@/server/governance/trust/scoring";
import type { Budgets } from "./autonomy-settings";
import type { Policy } from "./policy";
import type { Filer } from "./scope";
import { settingOf } from "./settings";

function numberOf(policies: readonly Policy[], key: string, agent?: Filer): number {
  return Number(settingOf(policies, key, agent));
}

export function budgetsOf(policies: readonly Policy[], agent: Filer): Budgets {
  const daily = (unit: keyof Budgets): number => numberOf(policies, `${unit}-a-day`, agent);
  return { intents: daily("intents"), tokens: daily("tokens"), dollars: daily("dollars") };
}

export function promotionBar(policies: readonly Policy[], agent?: Filer): Bar {
  const thresholds = KPI_NAMES.map((name) => [name, numberOf(policies, `promotion.${name}`, agent)]);
  return { thresholds: Object.fromEntries(thresholds), streakDays: numberOf(policies, "promotion.days") };
}

export function demotionRule(policies: readonly Policy[]): { violations: number; withinDays: number } {
  return { violations: numberOf(policies, "demotion.violations"), withinDays: numberOf(policies, "demotion.days") };
}

export function challengeAccuracy(policies: readonly Policy[]): number {
  return numberOf(policies, "challenge-accuracy");
}
