import { memoizeWeakly } from "@/server/platform/memoize";
import { type BinaryOperator, type Expression, fold, type Scalar, type UnaryOperator } from "./expression";
import type { AccountFacts, Fact } from "./facts";

/** Throws where the facts give no answer. `entry` is the current entry inside a loop. */
export type Compiled<T = Scalar> = (facts: AccountFacts, entry?: Scalar) => T;

/** Far above the rounding error of a few operations, and below one cent in a billion dollars. */
const RELATIVE_TOLERANCE = 1e-12;

/** Binary fractions put 102 / 100 - 1 just above 0.02, and a figure that sits on its limit must not trip it. */
function compare(left: Scalar, right: Scalar): number {
  if (left === right) return 0;
  if (typeof left !== "number" || typeof right !== "number") return left < right ? -1 : 1;
  const gap = left - right;
  return Math.abs(gap) <= RELATIVE_TOLERANCE * Math.abs(right) ? 0 : gap;
}

/** NaN is neither above nor below a limit, so it would make a rule quietly false. */
function finite(result: number): number {
  if (Number.isFinite(result)) return result;
  throw new Error("its arithmetic divides by zero or overflows");
}

function compileFact({ group, field, path, type }: Fact): Compiled {
  const expected = type === "text" || type === "date" ? "string" : type;
  return (facts) => {
    const value = (facts as Record<string, Record<string, Scalar> | undefined>)[group]?.[field];
    if (value === undefined || typeof value !== expected || (expected === "number" && !Number.isFinite(value))) {
      throw new Error(`${path} is ${value ?? "missing"}`);
    }
    return value;
  };
}

function folded(value: Scalar): Scalar {
  return typeof value === "string" ? fold(value) : value;
}

function compileOperand(expression: Expression): Compiled {
  if (expression.kind === "literal") return compile({ ...expression, value: folded(expression.value) });
  const value = compile(expression);
  return expression.type === "text" ? (facts, entry) => folded(value(facts, entry)) : value;
}

/** One set for each list, however many rules read it. */
const membersOf = memoizeWeakly((items: readonly Scalar[]) => new Set(items.map(folded)));

function compileMembership(subject: Expression, items: readonly Scalar[]): Compiled {
  const members = membersOf(items);
  const value = compileOperand(subject);
  return (facts, entry) => members.has(value(facts, entry));
}

function compileUnary(operator: UnaryOperator, operand: Expression): Compiled {
  if (operand.kind === "list") return () => operand.items.length;
  const value = compile(operand) as Compiled<number>;
  switch (operator) {
    case "!":
      return (facts, entry) => !value(facts, entry);
    case "negate":
      return (facts, entry) => -value(facts, entry);
    case "abs":
      return (facts, entry) => Math.abs(value(facts, entry));
    case "int":
      return (facts, entry) => Math.trunc(value(facts, entry));
    case "double":
      return value;
    case "size":
      return (facts, entry) => String(value(facts, entry)).length;
  }
}

function compileBinary(operator: BinaryOperator, left: Expression, right: Expression): Compiled {
  if (right.kind === "list") return compileMembership(left, right.items);
  if (operator === "==" && left.kind === "fact" && left.fact.values && right.kind === "literal") {
    // Most rules begin by testing the side. Its spelling is fixed, so folding it would only cost time.
    const value = compileFact(left.fact);
    return (facts) => value(facts) === right.value;
  }
  // The checker has settled the operands' types, so arithmetic only ever meets numbers.
  const [a, b] = [compileOperand(left) as Compiled<number>, compileOperand(right) as Compiled<number>];
  switch (operator) {
    case "&&":
      return (facts, entry) => a(facts, entry) && b(facts, entry);
    case "||":
      return (facts, entry) => a(facts, entry) || b(facts, entry);
    case "==":
    case "in":
      return (facts, entry) => compare(a(facts, entry), b(facts, entry)) === 0;
    case "!=":
      return (facts, entry) => compare(a(facts, entry), b(facts, entry)) !== 0;
    case "<":
      return (facts, entry) => compare(a(facts, entry), b(facts, entry)) < 0;
    case "<=":
      return (facts, entry) => compare(a(facts, entry), b(facts, entry)) <= 0;
    case ">":
      return (facts, entry) => compare(a(facts, entry), b(facts, entry)) > 0;
    case ">=":
      return (facts, entry) => compare(a(facts, entry), b(facts, entry)) >= 0;
    case "+":
      return (facts, entry) => finite(a(facts, entry) + b(facts, entry));
    case "-":
      return (facts, entry) => finite(a(facts, entry) - b(facts, entry));
    case "*":
      return (facts, entry) => finite(a(facts, entry) * b(facts, entry));
    case "/":
      return (facts, entry) => finite(a(facts, entry) / b(facts, entry));
    case "%":
      return (facts, entry) => finite(a(facts, entry) % b(facts, entry));
    case "min":
    case "max":
      return (facts, entry) => Math[operator](a(facts, entry), b(facts, entry));
    case "startsWith":
    case "endsWith":
      return (facts, entry) => String(a(facts, entry))[operator](String(b(facts, entry)));
    case "contains":
      return (facts, entry) => String(a(facts, entry)).includes(String(b(facts, entry)));
  }
}

/**
 * Turns a checked tree into a function. cel-js's own evaluator lets NaN through, compares binary fractions exactly
 * and cannot report the two sides of a comparison.
 */
export function compile(expression: Expression): Compiled {
  switch (expression.kind) {
    case "literal": {
      const { value } = expression;
      return () => value;
    }
    case "fact":
      return compileFact(expression.fact);
    case "entry":
      return (_facts, entry = "") => entry;
    case "list": {
      const description = expression.name ? `lists.${expression.name}` : expression.items.join(", ");
      return () => description;
    }
    case "unary":
      return compileUnary(expression.operator, expression.operand);
    case "binary":
      return compileBinary(expression.operator, expression.left, expression.right);
    case "choice": {
      const [test, yes, no] = [compile(expression.test), compile(expression.yes), compile(expression.no)];
      return (facts, entry) => (test(facts, entry) ? yes(facts, entry) : no(facts, entry));
    }
    case "loop": {
      const [body, quantifier] = [compile(expression.body), expression.operator === "all" ? "every" : "some"] as const;
      return (facts) => expression.list.items[quantifier]((entry) => body(facts, entry));
    }
  }
}
