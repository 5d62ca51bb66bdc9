import { formatMoney, formatNumber } from "@/components/ui/format";
import type { Check } from "@/server/governance/check";
import type { Facts, Unit } from "@/server/governance/policy/facts";
import { figureToType } from "@/server/governance/policy/typed-figure";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatFact(value: Check["value"], unit?: Unit): string {
  if (typeof value !== "number") return String(value ?? "");
  if (unit === "dollars") return formatMoney(value);
  return unit === "ratio" ? `${formatNumber(figureToType(value, unit))}%` : formatNumber(value);
}

/** A field's label, with the unit that it is typed in. */
export function labelWithUnit(label: string, unit?: Unit): string {
  const typedIn = unit === "ratio" ? "%" : unit === "count" ? undefined : unit;
  return `${capitalised(label)}${typedIn ? `, in ${typedIn}` : ""}`;
}

export function describeOrder({
  side,
  quantity,
  symbol,
}: Pick<Facts["order"], "side" | "quantity" | "symbol">): string {
  return `${capitalised(side)} ${formatNumber(quantity)} ${symbol}`;
}
