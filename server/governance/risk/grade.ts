import { limitOf } from "@/server/governance/policy/evaluate";
import type { Facts } from "@/server/governance/policy/facts";
import type { Policy } from "@/server/governance/policy/policy";
import { round } from "@/server/platform/numbers";
import { riskLevelOf } from "@/server/trading/portfolio/risk-levels";

/** Figures, by the id of the rule that limits each. */
type Measures = Record<string, number>;

export interface LimitUse {
  id: string;
  value: number;
  limit: number;
}

type Amounts = Record<"recentNotional" | "valueAfter" | "sectorValueAfter" | "nav" | "drawdown", number>;

export function measuresOf({ side, nav, drawdown, ...added }: Amounts & { side: string }): Measures {
  // A sale only lowers the others, so they do not make it risky.
  if (side !== "buy") return { drawdown };
  return {
    "order-size": added.recentNotional / nav,
    "name-cap": added.valueAfter / nav,
    "sector-cap": added.sectorValueAfter / nav,
    drawdown,
  };
}

export function limitUses(
  measures: Measures,
  policies: readonly Policy[],
  filer?: { id: string; space: string },
): LimitUse[] {
  return Object.entries(measures).flatMap(([id, value]) => {
    const limit = limitOf(policies, id, filer);
    return limit !== undefined && limit > 0 ? [{ id, value: round(value, 6), limit }] : [];
  });
}

/** The score is the largest share used of any limit. */
export function grade(uses: readonly LimitUse[]): Pick<Facts["risk"], "score" | "level"> {
  const score = round(Math.max(0, ...uses.map(({ value, limit }) => value / limit)));
  return { score, level: riskLevelOf(score) };
}
