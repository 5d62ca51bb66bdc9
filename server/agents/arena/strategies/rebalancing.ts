import { opinion } from "@/server/agents/opinions";
import { percent } from "@/server/agents/price-figures";
import type { Call, RuleStrategy } from "./strategy";

const TARGET = 0.07;
const TRIM_ABOVE = 0.1;
const TOP_UP_BELOW = 0.025;

export const rebalancing: RuleStrategy = {
  id: "rebalancing",
  role: "Trims every holding that has outgrown the others, and tops up a small one",
  disposition: { riskAppetite: 0.3, suits: { review: 1, surge: 0.4, request: 0.7 } },
  evaluate: ({ symbol: signalled, weights }) =>
    [...weights].flatMap(([symbol, weight]): Call[] => {
      const reason = `It is ${percent(weight)} of NAV, against a target of ${percent(TARGET)}`;
      if (weight > TRIM_ABOVE) return [{ symbol, keep: TARGET, ...opinion("sell", weight / TRIM_ABOVE, reason) }];
      return symbol === signalled && weight < TOP_UP_BELOW
        ? [{ symbol, size: TARGET - weight, ...opinion("buy", 1, reason) }]
        : [];
    }),
};
