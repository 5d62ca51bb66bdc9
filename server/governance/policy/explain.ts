import {
  type BinaryExpression,
  type BinaryOperator,
  type Expression,
  isFact,
  type ListExpression,
  measuredFirst,
  type Scalar,
  termsOf,
  unitOf,
} from "./expression";
import type { Unit } from "./facts";
import { shareOfNav } from "./figures";
import type { Rule } from "./policy";

/** Each relation, and its denial. */
const RELATIONS: Partial<Record<BinaryOperator, [string, string]>> = {
  ">": ["is more than", "is at most"],
  ">=": ["is at least", "is less than"],
  "<": ["is less than", "is at least"],
  "<=": ["is at most", "is more than"],
  "==": ["is", "is not"],
  "!=": ["is not", "is"],
  in: ["is", "is not"],
  startsWith: ["starts with", "does not start with"],
  endsWith: ["ends with", "does not end with"],
  contains: ["contains", "does not contain"],
};

const DATE_RELATIONS: Record<string, string> = {
  "is more than": "is after",
  "is at least": "is on or after",
  "is less than": "is before",
  "is at most": "is on or before",
};

const ARITHMETIC: Partial<Record<BinaryOperator, string>> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "divided by",
  "%": "modulo",
};

const FUNCTIONS = { negate: "minus", abs: "the magnitude of", int: "the whole part of", size: "the length of" };

const DIGITS = { maximumFractionDigits: 12 };
const PLAIN = new Intl.NumberFormat("en-US", DIGITS);
const PERCENT = new Intl.NumberFormat("en-US", { ...DIGITS, style: "percent" });
const DOLLARS = new Intl.NumberFormat("en-US", {
  ...DIGITS,
  style: "currency",
  currency: "USD",
  trailingZeroDisplay: "stripIfInteger",
});

function amount(value: Scalar, unit?: Unit): string {
  if (typeof value !== "number") return String(value);
  if (unit === "ratio") return PERCENT.format(value);
  if (unit === "dollars") return DOLLARS.format(value);
  if (unit === undefined || unit === "count") return PLAIN.format(value);
  return `${PLAIN.format(value)} ${value === 1 ? unit.slice(0, -1) : unit}`;
}

function listed({ name, items }: ListExpression, unit?: Unit): string {
  return name ? `the ${name} list` : items.map((item) => amount(item, unit)).join(", ");
}

function arithmetic(expression: BinaryExpression, unit?: Unit): string {
  const { operator, left, right } = expression;
  const share = shareOfNav(expression);
  if (share !== undefined) return `${amount(share, "ratio")} of NAV`;
  const termUnit = operator === "*" || operator === "/" ? undefined : unit;
  const [first, second] = [left, right].map((side) =>
    side.kind === "binary" ? `(${quantity(side, termUnit)})` : quantity(side, termUnit),
  );
  if (operator === "min") return `the smaller of ${first} and ${second}`;
  return operator === "max" ? `the larger of ${first} and ${second}` : `${first} ${ARITHMETIC[operator]} ${second}`;
}

/** A noun phrase. A bare number takes the unit of what it is compared with. */
function quantity(expression: Expression, unit?: Unit): string {
  if (expression.kind === "literal") return amount(expression.value, unit);
  if (expression.type === "boolean") return `whether ${statement(expression)}`;
  switch (expression.kind) {
    case "fact":
      return expression.fact.label;
    case "list":
      return listed(expression, unit);
    case "unary": {
      const { operator, operand } = expression;
      const inner = operand.kind === "binary" ? `(${quantity(operand, unit)})` : quantity(operand, unit);
      return operator === "double" || operator === "!" ? inner : `${FUNCTIONS[operator]} ${inner}`;
    }
    case "binary":
      return arithmetic(expression, unit);
    case "choice": {
      const { test, yes, no } = expression;
      return `(${quantity(yes, unit)} if ${statement(test)}, otherwise ${quantity(no, unit)})`;
    }
    default:
      return "the entry";
  }
}

/** `time.hour * 60 + time.minute` */
function isMinuteOfDay(sum: Expression): boolean {
  if (sum.kind !== "binary" || sum.operator !== "+" || !isFact(sum.right, "time.minute")) return false;
  const hours = sum.left;
  if (hours.kind !== "binary" || hours.operator !== "*" || !isFact(hours.left, "time.hour")) return false;
  return hours.right.kind === "literal" && hours.right.value === 60;
}

function comparison(expression: BinaryExpression, isDenied: boolean): string {
  const { operator, left, right } = measuredFirst(expression);
  const words = RELATIONS[operator]?.[isDenied ? 1 : 0] ?? operator;
  const relation = left.type === "date" ? (DATE_RELATIONS[words] ?? words) : words;
  if (right.kind === "list") {
    return `${quantity(left)} ${relation} ${right.name ? "on" : "one of"} ${listed(right, unitOf(left))}`;
  }
  if (right.kind !== "literal") return `${quantity(left, unitOf(right))} ${relation} ${quantity(right, unitOf(left))}`;

  if (isMinuteOfDay(left) && Number.isInteger(right.value)) {
    const clock = [Math.floor(Number(right.value) / 60), Number(right.value) % 60].map((part) =>
      String(part).padStart(2, "0"),
    );
    return `the time ${DATE_RELATIONS[words] ?? words} ${clock.join(":")}`;
  }
  if (left.kind === "unary" && left.operand.kind === "list" && right.value === 0 && words === "is more than") {
    return `${listed(left.operand)} is not empty`;
  }
  if (left.kind === "binary" && left.operator === "/" && isFact(left.right, "portfolio.nav")) {
    return `${quantity(left.left)} ${relation} ${amount(right.value, "ratio")} of NAV`;
  }
  return `${quantity(left)} ${relation} ${amount(right.value, unitOf(left))}`;
}

function isCompound(expression: Expression): boolean {
  return expression.kind === "binary" && (expression.operator === "&&" || expression.operator === "||");
}

function joined(terms: Expression[], conjunction: "and" | "or"): string {
  const bracket = (term: Expression): boolean => terms.length > 1 && isCompound(term);
  return terms.map((term) => (bracket(term) ? `(${statement(term)})` : statement(term))).join(` ${conjunction} `);
}

function statement(expression: Expression, isDenied = false): string {
  if (expression.kind === "unary") return statement(expression.operand, !isDenied);
  if (expression.kind === "binary" && !isCompound(expression)) return comparison(expression, isDenied);
  if (isDenied && expression.kind === "fact") return `it is not true that ${expression.fact.label}`;
  if (isDenied) return `it is not true that (${statement(expression)})`;
  switch (expression.kind) {
    case "binary":
      return expression.operator === "&&"
        ? joined(termsOf(expression, "&&"), "and")
        : joined(termsOf(expression, "||"), "or");
    case "choice": {
      const { test, yes, no } = expression;
      return `(if ${statement(test)}, then ${statement(yes)}, otherwise ${statement(no)})`;
    }
    case "loop": {
      const { operator, list, body } = expression;
      return `(for ${operator === "all" ? "every" : "some"} entry of ${listed(list)}, ${statement(body)})`;
    }
    case "fact":
      return expression.fact.label;
    default:
      return expression.kind === "literal" ? `“${expression.value}” holds` : "the entry holds";
  }
}

/** "a buy" or "a sale", for a term that picks the side. */
function sideNamedBy(term: Expression): string | undefined {
  if (term.kind !== "binary") return undefined;
  const { operator, left, right } = measuredFirst(term);
  if (operator !== "==" || !isFact(left, "order.side") || right.kind !== "literal") return undefined;
  return right.value === "buy" ? "a buy" : "a sale";
}

function action({ effect, approvers = 1, days = 1, needsOrder }: Rule, subject: string): string {
  const occasion = needsOrder ? ` on ${subject}` : "";
  switch (effect) {
    case "escalate":
      return `Ask ${approvers === 1 ? "a person" : `${approvers} people`} to approve ${subject}`;
    case "revise":
      return `Send ${subject} back for revision`;
    case "deny":
      return `Deny ${subject}`;
    case "reduce-only": {
      const further = days === 0 ? "" : ` and the next ${days === 1 ? "trading day" : amount(days, "trading days")}`;
      return `Allow only sales for the rest of the day${further}${occasion && `,${occasion},`}`;
    }
    case "halt":
      return `Halt the desk${occasion}`;
  }
}

/** A rule as one English sentence, read from its syntax tree and so never out of step with it. */
export function explainRule(rule: Rule): string {
  const terms = termsOf(rule.condition, "&&");
  const sideTerm = terms.find(sideNamedBy);
  const subject = [
    (sideTerm && sideNamedBy(sideTerm)) ?? "an order",
    rule.agent && `by the agent ${rule.agent}`,
    rule.space && `from the ${rule.space} space`,
  ];
  const others = terms.filter((term) => term !== sideTerm);
  const when = others.length > 0 ? ` when ${joined(others, "and")}` : "";
  const shadow = rule.shadow ? " In shadow: recorded, but not enforced." : "";
  return `${action(rule, subject.filter(Boolean).join(" "))}${when}.${shadow}`;
}
