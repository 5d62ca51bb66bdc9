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

/** What is valid in a rule but probably not meant. Offsets are into its condition. */
export function warningsFor(rule: Rule): Problem[] {
  const warnings = percentagesTypedWhole(rule.condition);
  if (factsIn(rule.condition).length === 0) {
    warnings.push(warningAt(rule.condition, "This condition reads no fact, so it matches every order or none."));
  }
  return warnings;
}
