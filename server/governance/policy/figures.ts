import { type Compiled, compile } from "./compile";
import {
  type BinaryExpression,
  type Expression,
  factsIn,
  isFact,
  isOrdering,
  measuredFirst,
  partsOf,
  type Scalar,
  termsOf,
  unitOf,
} from "./expression";
import type { AccountFacts, Unit } from "./facts";
import type { Span } from "./problem";

export interface Figures {
  value: Scalar;
  limit: Scalar;
}

/** The two sides of the comparison that made a condition come out as it did. */
export type Measure = (facts: AccountFacts, outcome: boolean) => Figures | undefined;

type Selector = (comparison: BinaryExpression) => boolean;

const isThreshold: Selector = ({ operator }) => isOrdering(operator);
const isMatch: Selector = ({ operator, left }) => ["in", "==", "!="].includes(operator) && !isFact(left, "order.side");
const isSide: Selector = ({ left, type }) => type === "boolean" && isFact(left, "order.side");

/** A comparison that the condition never reached, such as a guarded division, may have no answer. */
function attempt<T>(compiled: Compiled<T>, facts: AccountFacts): T | undefined {
  try {
    return compiled(facts);
  } catch {
    return undefined;
  }
}

function measureTerms(terms: Expression[], selects: Selector): Measure | undefined {
  const measured = terms.flatMap((term) => {
    const measure = measureBy(term, selects);
    return measure ? [{ measure, holds: compile(term) }] : [];
  });
  const last = measured.at(-1);
  if (measured.length < 2 || !last) return last?.measure;
  return (facts, outcome) => {
    const deciding = measured.findLast(({ holds }) => attempt(holds, facts) === outcome) ?? last;
    return deciding.measure(facts, outcome);
  };
}

function measureBy(expression: Expression, selects: Selector): Measure | undefined {
  if (expression.kind === "unary") {
    const measure = measureBy(expression.operand, selects);
    return measure && ((facts, outcome) => measure(facts, !outcome));
  }
  if (expression.kind === "choice") {
    const [yes, no] = [measureBy(expression.yes, selects), measureBy(expression.no, selects)];
    const test = compile(expression.test);
    return (yes ?? no) && ((facts, outcome) => (attempt(test, facts) ? yes : no)?.(facts, outcome));
  }
  if (expression.kind !== "binary") return undefined;
  if (expression.operator === "&&" || expression.operator === "||") {
    return measureTerms(termsOf(expression, expression.operator), selects);
  }
  const comparison = measuredFirst(expression);
  if (!selects(comparison) || factsIn(comparison).length === 0) return undefined;
  const [value, limit] = [compile(comparison.left), compile(comparison.right)];
  const figures: Compiled<Figures> = (facts) => ({ value: value(facts), limit: limit(facts) });
  return (facts) => attempt(figures, facts);
}

/** A threshold says more than a match on a symbol, and either says more than the order's side. */
export function compileMeasure(condition: Expression): Measure {
  return (
    measureBy(condition, isThreshold) ??
    measureBy(condition, isMatch) ??
    measureBy(condition, isSide) ??
    (() => undefined)
  );
}

/** A fixed number past which a rule fires. */
export interface Bound {
  limit: number;
  firesAbove: boolean;
  /** Where the number stands in the condition. */
  at: Span;
  /** The fact that it limits. */
  label: string;
  unit?: Unit;
  /** Limits of one kind can be compared: a share of NAV cannot be tighter than an hour or a sum of dollars. */
  kind: string;
}

/** The fraction in `0.08 * portfolio.nav`, written either way round. */
export function shareOfNav(expression: Expression): number | undefined {
  if (expression.kind !== "binary" || expression.operator !== "*") return undefined;
  const sides = [expression.left, expression.right];
  const literal = sides.find((side) => side.kind === "literal");
  return literal && sides.some((side) => isFact(side, "portfolio.nav")) ? Number(literal.value) : undefined;
}

/** The condition's thresholds that have a fixed limit, from left to right. */
export function boundsOf(condition: Expression): Bound[] {
  if (condition.kind !== "binary") return [];
  if (condition.operator === "&&" || condition.operator === "||") {
    return [...boundsOf(condition.left), ...boundsOf(condition.right)];
  }
  const { operator, left, right } = measuredFirst(condition);
  const share = shareOfNav(right);
  const limit = right.kind === "literal" ? right.value : share;
  const [fact] = factsIn(left);
  if (!isOrdering(operator) || typeof limit !== "number" || !fact) return [];
  const firesAbove = operator.startsWith(">");
  const unit = share === undefined ? unitOf(left) : "ratio";
  const { from, to } = partsOf(right).find(({ kind }) => kind === "literal") ?? right;
  return [
    { limit, firesAbove, at: { from, to }, label: fact.label, unit, kind: `${fact.group} ${unit} ${firesAbove}` },
  ];
}
