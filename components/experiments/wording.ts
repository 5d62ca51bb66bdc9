import { formatPercent } from "@/components/ui/format";
import type { Credible } from "@/server/observability/attribution/graph";

export function effectWords(effect: number): string {
  return formatPercent(effect, { digits: 2, signed: true });
}

export function intervalWords({ low, high }: Credible): string {
  return `${effectWords(low)} to ${effectWords(high)}`;
}
