import type { Check } from "@/server/governance/check";
import type { Unit } from "@/server/governance/policy/facts";
import type { Policy } from "@/server/governance/policy/policy";
import { formatMoney, formatNumber, formatPercent } from "@/server/platform/figures";

export type CheckRow = Omit<Check, "value" | "limit"> & { value: string; limit: string };

const BUILT_IN_UNITS: Record<string, Unit> = { autonomy: "ratio", confidence: "ratio", cash: "dollars" };

function figure(value: Check["value"], unit: Unit | undefined): string {
  if (value === undefined) return "";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (unit === "dollars") return formatMoney(value);
  if (typeof value === "string") return value.replace(/T(\d\d:\d\d):00\.000Z$/, " $1Z");
  return unit === "ratio" ? formatPercent(value, { digits: 2 }) : formatNumber(value);
}

/** Checks with their figures in the units of the rules that made them. Those that did not pass come first. */
export function checkRows(checks: readonly Check[], policies: readonly Policy[]): CheckRow[] {
  const rules = policies.flatMap((policy) => policy.rules);
  const rows = checks.map((check) => {
    const bounds = rules.filter(({ id }) => id === check.id).flatMap((rule) => rule.bounds);
    const unit = bounds.find(({ limit }) => limit === check.limit)?.unit ?? BUILT_IN_UNITS[check.id];
    return { ...check, value: figure(check.value, unit), limit: figure(check.limit, unit) };
  });
  return rows.toSorted((a, b) => Number(a.verdict === "allow") - Number(b.verdict === "allow"));
}
