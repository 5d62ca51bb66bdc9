import { type Expression, factsIn, isOrdering, measuredFirst, partsOf, unitOf } from "./expression";
import type { Rule } from "./policy";
import type { Problem } from "./problem";

/** No share, loss or volatility worth a rule is this many times 100%. */
const LIKELY_PERCENTAGE = 2;

function warningAt({ from, to }: Expression, message: string): Problem {
  return { from, to, severity: "warning", message };
}

function percentagesTypedWhole(condition: Expression): Problem[] {
  return partsOf(condition).flatMap((part) => {
    if (part.kind !== "binary" || !isOrdering(part.operator)) return [];
    const { left, right } = measuredFirst(part);
    if (right.kind !== "literal" || unitOf(left) !== "ratio" || Number(right.value) < LIKELY_PERCENTAGE) return [];
    const typed = Number(right.value);
    return [warningAt(right, `Ratios are fractions of 1, so this is ${typed * 100}%: did you mean ${typed / 100}?`)];
  });
}

/** Facts of size, exposure, rate and loss. */
const LIMITS_RISK =
  /^(order\.(quantity|notional|recentNotional)|position\.|portfolio\.\w+(After|Minute|Today)|risk\.(var|draw|day|losing))/;

function blocksSales({ effect, condition, needsOrder }: Rule): boolean {
  const paths = factsIn(condition).map(({ path }) => path);
  if (effect === "halt" || paths.includes("order.side")) return false;
  // Only a reduce-only rule on the whole account spares sales by itself.
  return effect === "reduce-only" ? needsOrder : paths.some((path) => LIMITS_RISK.test(path));
}

/** What is valid in a rule but probably not meant. Offsets are into its condition. */
export function warningsFor(rule: Rule): Problem[] {
  const warnings = percentagesTypedWhole(rule.condition);
  if (factsIn(rule.condition).length === 0) {
    warnings.push(warningAt(rule.condition, "This condition reads no fact, so it matches every order or none."));
  }
  if (blocksSales(rule)) {
    const advice = 'To limit only buys, begin it with order.side == "buy" &&';
    warnings.push(warningAt(rule.condition, `This limit also holds up sales that reduce risk. ${advice}`));
  }
  return warnings;
}
