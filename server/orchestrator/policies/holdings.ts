import type { Verdict } from "@/server/governance/check";
import { evaluateOrder } from "@/server/governance/policy/evaluate";
import { exampleFacts } from "@/server/governance/policy/example-facts";
import { factsIn } from "@/server/governance/policy/expression";
import type { Facts } from "@/server/governance/policy/facts";
import type { Policy, Rule } from "@/server/governance/policy/policy";
import type { DeskSummary, PositionSummary } from "@/server/orchestrator/summary";
import { sum } from "@/server/trading/money";

export interface Breach {
  rule: string;
  verdict: Verdict;
  /** Null where the rule is about the account as a whole. */
  symbol: string | null;
  dollars: string | null;
  /** Of NAV. */
  share: number | null;
}

/** Facts that a holding has with no order in hand. */
const OF_HOLDING = /^(order\.(symbol|sector)|position\.)/;
const OF_ACCOUNT =
  /^(order\.side|portfolio\.(nav|cash|exposureAfter|namesAfter)|risk\.(drawdown|dayLoss|losingStreak|daysSinceLoss))$/;

/** A holding as it stands, stated as a buy of nothing. */
function factsOf(summary: DeskSummary, position?: PositionSummary): Facts {
  const { positions, nav, freeCash, risk } = summary;
  const valueOfAll = (held: PositionSummary[]): number => sum(held.map(({ value }) => value)).toNumber();
  return exampleFacts({
    "order.notional": 0,
    "portfolio.nav": Number(nav),
    "portfolio.cash": Number(freeCash),
    "portfolio.exposureAfter": valueOfAll(positions),
    "portfolio.namesAfter": positions.length,
    ...Object.fromEntries(Object.entries(risk).map(([field, value]) => [`risk.${field}`, value])),
    ...(position && {
      "order.symbol": position.symbol,
      "order.sector": position.sector,
      "position.quantity": Number(position.quantity),
      "position.value": Number(position.value),
      "position.sectorValueAfter": valueOfAll(positions.filter(({ sector }) => sector === position.sector)),
    }),
  });
}

function breachesOf(policy: Policy, rule: Rule, summary: DeskSummary): Breach[] {
  const paths = factsIn(rule.condition).map(({ path }) => path);
  if (!paths.every((path) => OF_HOLDING.test(path) || OF_ACCOUNT.test(path))) return [];
  const alone = { ...policy, rules: [{ ...rule, agent: undefined, space: undefined }] };
  const subjects = paths.some((path) => OF_HOLDING.test(path)) ? summary.positions : [undefined];
  return subjects.flatMap((position) =>
    evaluateOrder([alone], factsOf(summary, position))
      .filter(({ verdict, error }) => verdict !== "allow" && !error)
      .map(({ verdict }) => ({
        verdict,
        rule: rule.id,
        share: position ? Number(position.value) / Number(summary.nav) : null,
        symbol: position?.symbol ?? null,
        dollars: position?.value ?? null,
      })),
  );
}

/** What a desk holds that is over a limit of the draft, and was within the published limit of that name. */
export function newBreaches(summary: DeskSummary, published: readonly Policy[], draft: readonly Policy[]): Breach[] {
  const under = (policies: readonly Policy[]): Breach[] =>
    policies.flatMap((policy) => policy.rules.flatMap((rule) => breachesOf(policy, rule, summary)));
  const keyOf = ({ rule, symbol, verdict }: Breach): string => `${rule} ${symbol} ${verdict}`;
  const known = new Set(under(published).map(keyOf));
  return under(draft).filter((breach) => !known.has(keyOf(breach)));
}
