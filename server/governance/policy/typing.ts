import { z } from "zod";
import {
  type BinaryOperator,
  type Expression,
  isFact,
  isOrdering,
  type Scalar,
  type UnaryOperator,
  type ValueType,
} from "./expression";
import { SYMBOL } from "./facts";
import { Refusal, type Span, unknownWord } from "./problem";

const TYPE_NAMES: Record<ValueType, string> = {
  number: "a number",
  text: "text",
  date: "a date",
  boolean: "true or false",
  list: "a list",
};

export function typeOfScalar(value: Scalar): ValueType {
  if (typeof value === "string") return "text";
  return typeof value === "number" ? "number" : "boolean";
}

export function expectType(expression: Expression, type: ValueType, needer: string): Expression {
  if (expression.type === type) return expression;
  const found = `${expression.kind === "fact" ? expression.fact.path : "this"} is ${TYPE_NAMES[expression.type]}`;
  throw new Refusal(expression, `${needer} needs ${TYPE_NAMES[type]}, but ${found}.`);
}

/** CEL has no enums or date literals, so a misspelt value would only make a rule quietly false. */
function expectPossible(subject: Expression, value: Scalar, at: Span): void {
  if (subject.kind !== "fact") return;
  const { path, type, values } = subject.fact;
  if (values && !values.includes(value)) {
    throw new Refusal(at, unknownWord(`value of ${path}`, String(value), values.map(String)));
  }
  if (path === "order.symbol" && !SYMBOL.test(String(value).trim())) {
    throw new Refusal(at, `${JSON.stringify(value)} is not one symbol. For several, write order.symbol in ["A", "B"].`);
  }
  if (type === "date" && !z.iso.date().safeParse(value).success) {
    throw new Refusal(at, `${JSON.stringify(value)} is not a date. Write it as "YYYY-MM-DD".`);
  }
}

export function expectComparable(left: Expression, right: Expression): void {
  const [subject, other] = left.kind === "literal" ? [right, left] : [left, right];
  if (subject.type === "list") throw new Refusal(subject, "A list cannot be compared. Use “in” or size().");
  const isDateLiteral = subject.type === "date" && other.kind === "literal";
  const name = subject.kind === "fact" ? subject.fact.path : TYPE_NAMES[subject.type];
  if (!isDateLiteral) expectType(other, subject.type, `A comparison with ${name}`);
  if (other.kind === "literal") expectPossible(subject, other.value, other);
}

export function unary(operator: UnaryOperator, operand: Expression, span: Span): Expression {
  if (operator === "!") expectType(operand, "boolean", "!");
  else if (operator === "size") expectType(operand, operand.type === "text" ? "text" : "list", "size()");
  else expectType(operand, "number", operator === "negate" ? "-" : `${operator}()`);

  if (operator === "negate" && operand.kind === "literal") return { ...operand, ...span, value: -operand.value };
  return { ...span, kind: "unary", type: operator === "!" ? "boolean" : "number", operator, operand };
}

function resultType(operator: BinaryOperator, left: Expression, right: Expression): ValueType {
  const both = (type: ValueType): void => {
    expectType(left, type, operator);
    expectType(right, type, operator);
  };
  if (isOrdering(operator)) {
    if (left.kind === "binary" && isOrdering(left.operator)) {
      throw new Refusal(right, "Comparisons do not chain. Write a range as x > 1 && x < 5.");
    }
    expectComparable(left, right);
    if (left.type === "date" || right.type === "date" || left.type === "number") return "boolean";
    throw new Refusal(left, `${operator} compares only numbers and dates. Use == or a list: x in ["a", "b"].`);
  }
  switch (operator) {
    case "==":
    case "!=":
      expectComparable(left, right);
      return "boolean";
    case "in":
      if (right.kind !== "list") throw new Refusal(right, '“in” needs a list, such as ["a", "b"] or lists.restricted.');
      if (right.name && !isFact(left, "order.symbol")) {
        throw new Refusal(left, `lists.${right.name} holds symbols, so only order.symbol can be looked up in it.`);
      }
      return "boolean";
    case "&&":
    case "||":
      both("boolean");
      return "boolean";
    case "startsWith":
    case "endsWith":
    case "contains":
      if (left.kind === "fact" && left.fact.values) {
        throw new Refusal(left, `${left.fact.path} has fixed values, so compare it with == or “in”.`);
      }
      if (left.type !== "date") expectType(left, "text", `${operator}()`);
      expectType(right, "text", `${operator}()`);
      return "boolean";
    default:
      both("number");
      return "number";
  }
}

export function binary(operator: BinaryOperator, left: Expression, right: Expression, span: Span): Expression {
  return { ...span, kind: "binary", type: resultType(operator, left, right), operator, left, right };
}
