import type { Fact, Unit } from "./facts";
import type { Span } from "./problem";

export type Scalar = number | string | boolean;
export type ValueType = Fact["type"] | "list";

const ORDERINGS = ["<", "<=", ">", ">="] as const;
type Ordering = (typeof ORDERINGS)[number];

export type UnaryOperator = "!" | "negate" | "abs" | "int" | "double" | "size";
export type BinaryOperator =
  | Ordering
  | ("==" | "!=" | "in" | "&&" | "||")
  | ("+" | "-" | "*" | "/" | "%" | "min" | "max")
  | ("startsWith" | "endsWith" | "contains");

interface Node extends Span {
  type: ValueType;
}

export interface ListExpression extends Node {
  kind: "list";
  items: readonly Scalar[];
  /** Present for one of the file's named lists. */
  name?: string;
}

export interface BinaryExpression extends Node {
  kind: "binary";
  operator: BinaryOperator;
  left: Expression;
  right: Expression;
}

/** A condition's syntax tree once it has been checked: the part of CEL that rules may use. */
export type Expression =
  | ListExpression
  | BinaryExpression
  | (Node & { kind: "literal"; value: Scalar })
  | (Node & { kind: "fact"; fact: Fact })
  | (Node & { kind: "unary"; operator: UnaryOperator; operand: Expression })
  | (Node & { kind: "choice"; test: Expression; yes: Expression; no: Expression })
  | (Node & { kind: "loop"; operator: "exists" | "all"; list: ListExpression; body: Expression })
  /** The loop's current entry. */
  | (Node & { kind: "entry" });

export function isOrdering(operator: string): operator is Ordering {
  return ORDERINGS.some((ordering) => ordering === operator);
}

/** Text is compared in this form, so that " coin " is COIN and "energy" is Energy. */
export function fold(text: string): string {
  return text.trim().toUpperCase();
}

function childrenOf(expression: Expression): Expression[] {
  switch (expression.kind) {
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "choice":
      return [expression.test, expression.yes, expression.no];
    case "loop":
      return [expression.list, expression.body];
    default:
      return [];
  }
}

/** The expression and everything inside it. */
export function partsOf(expression: Expression): Expression[] {
  const parts = [expression];
  for (const part of parts) parts.push(...childrenOf(part));
  return parts;
}

export function factsIn(expression: Expression): Fact[] {
  return partsOf(expression).flatMap((part) => (part.kind === "fact" ? [part.fact] : []));
}

/** The names of the file's lists that it reads. */
export function listsIn(expression: Expression): string[] {
  return partsOf(expression).flatMap((part) => (part.kind === "list" && part.name ? [part.name] : []));
}

export function isFact(expression: Expression, path: string): boolean {
  return expression.kind === "fact" && expression.fact.path === path;
}

/** The operands of a run of `&&` or of `||`. */
export function termsOf(expression: Expression, operator: "&&" | "||"): Expression[] {
  if (expression.kind !== "binary" || expression.operator !== operator) return [expression];
  return [...termsOf(expression.left, operator), ...termsOf(expression.right, operator)];
}

const MIRRORED = { "<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!=" } as const;

/** Ranks the sides of a comparison: a constant is surely the limit, and a multiple of NAV most likely is. */
function measures(side: Expression): number {
  return Math.max(0, ...factsIn(side).map(({ path }) => (path === "portfolio.nav" ? 1 : 2)));
}

/** Turns `0.08 < x` into `x > 0.08`, so that the measured side is on the left and the limit on the right. */
export function measuredFirst(comparison: BinaryExpression): BinaryExpression {
  const { operator, left, right } = comparison;
  const mirrors = isOrdering(operator) || operator === "==" || operator === "!=";
  if (!mirrors || measures(left) >= measures(right)) return comparison;
  return { ...comparison, operator: MIRRORED[operator], left: right, right: left };
}

export function unitOf(expression: Expression): Unit | undefined {
  if (expression.kind === "fact") return expression.fact.unit;
  if (expression.kind === "unary") return unitOf(expression.operand);
  if (expression.kind === "choice") return unitOf(expression.yes) ?? unitOf(expression.no);
  if (expression.kind !== "binary") return undefined;
  const [left, right] = [unitOf(expression.left), unitOf(expression.right)];
  if (expression.operator === "/" && right) return left === right ? "ratio" : undefined;
  if (expression.operator === "*" && left && right) return [left, right].includes("dollars") ? "dollars" : undefined;
  return left ?? right;
}
