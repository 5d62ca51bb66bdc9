import type { ASTNode } from "@marcbachmann/cel-js";
import { parseCel } from "./cel-syntax";
import { type Expression, fold, type ListExpression } from "./expression";
import { FACTS } from "./facts";
import { nearest, Refusal, type Span, unknownWord } from "./problem";
import { binary, expectComparable, expectType, typeOfScalar, unary } from "./typing";

export type Lists = ReadonlyMap<string, readonly string[]>;

interface Scope {
  lists: Lists;
  loop?: { variable: string; list: ListExpression };
}

/** An allow-list: `matches()` can take seconds on a short text, and `has()` and `dyn()` escape the check of names. */
const FUNCTIONS = ["abs", "min", "max", "int", "double", "size", "startsWith", "endsWith", "contains", "exists", "all"];

const GROUPS = [...new Set([...FACTS.values()].map((fact) => fact.group))];

function spanOf(node: ASTNode): Span {
  return { from: node.start, to: node.end };
}

function pathOf(node: ASTNode): string {
  if (node.op === "id") return node.args;
  if (node.op === ".") return `${pathOf(node.args[0])}.${node.args[1]}`;
  const called = node.op === "call" ? `${node.args[0]}() is not allowed here. ` : "";
  throw new Refusal(spanOf(node), `${called}Only a fact, such as order.notional, has parts after a dot.`);
}

export function unknownFact(path: string): string {
  const facts = [...FACTS.values()];
  const [group = "", field = group] = path.split(".");
  const likelyGroup = nearest(group, GROUPS);
  const siblings = facts.filter((fact) => fact.group === likelyGroup && path.includes("."));
  const fields = siblings.map((fact) => fact.field);
  const likelyField =
    nearest(field, fields) ?? fields.find((name) => field.length > 2 && fold(name).includes(fold(field)));
  const guess =
    facts.find((fact) => fold(fact.field) === fold(field)) ?? siblings.find((fact) => fact.field === likelyField);
  if (guess) return `Unknown fact ${path}: did you mean ${guess.path}?`;
  if (fields.length > 0) return `Unknown fact ${path}. The facts of ${likelyGroup} are: ${fields.join(", ")}.`;
  if (!path.includes(".")) return `Unknown fact ${path}. If it is text, put it in quotes: "${path}".`;
  return `Unknown fact ${path}. Facts begin with: ${GROUPS.join(", ")}.`;
}

function readName(node: ASTNode, { lists, loop }: Scope): Expression {
  const [path, span] = [pathOf(node), spanOf(node)];
  const fact = FACTS.get(path);
  if (fact) return { ...span, kind: "fact", type: fact.type, fact };
  if (path === loop?.variable) return { ...span, kind: "entry", type: typeOfScalar(loop.list.items[0] ?? "") };
  if (!path.startsWith("lists.")) throw new Refusal(span, unknownFact(path));

  const name = path.slice("lists.".length);
  const items = lists.get(name);
  if (items) return { ...span, kind: "list", type: "list", items, name };
  throw new Refusal(span, `${unknownWord("list", name, [...lists.keys()])} A rule sees the lists of its own file.`);
}

function readLiteral(literal: unknown, span: Span): Expression {
  // Whole numbers become decimals, so that `x * 2` has a type and `8 / 100` is not zero.
  const value = typeof literal === "bigint" ? Number(literal) : literal;
  if (typeof value === "string" || typeof value === "boolean" || typeof value === "number") {
    return { ...span, kind: "literal", type: typeOfScalar(value), value };
  }
  throw new Refusal(span, "A value must be a number, text in quotes, true or false.");
}

function readList(nodes: ASTNode[], span: Span, scope: Scope, subject?: Expression): ListExpression {
  const entries = nodes.map((node) => read(node, scope));
  const items = entries.map((entry) => {
    if (entry.kind !== "literal") throw new Refusal(entry, 'A list holds only plain values, such as 5 or "COIN".');
    expectComparable(subject ?? entries[0] ?? entry, entry);
    return entry.value;
  });
  return { ...span, kind: "list", type: "list", items };
}

function readLoop(operator: "exists" | "all", operands: ASTNode[], span: Span, scope: Scope): Expression {
  if (scope.loop) throw new Refusal(span, "A loop inside a loop is not allowed.");
  const [over, variable, test] = operands;
  const list = over && read(over, scope);
  if (list?.kind !== "list" || variable?.op !== "id" || !test || operands.length > 3) {
    throw new Refusal(span, `Write ${operator}() as list.${operator}(x, condition).`);
  }
  const body = read(test, { ...scope, loop: { variable: variable.args, list } });
  return { ...span, kind: "loop", type: "boolean", operator, list, body: expectType(body, "boolean", `${operator}()`) };
}

/** A method's receiver is its first operand. */
function readCall(name: string, operands: ASTNode[], node: ASTNode, scope: Scope): Expression {
  const span = spanOf(node);
  const take = (count: number, index: number): Expression => {
    const operand = operands[index];
    if (operand && operands.length === count) return read(operand, scope);
    throw new Refusal(span, `${name}() works on ${count === 1 ? "one value" : "two values"}.`);
  };
  switch (name) {
    case "exists":
    case "all":
      return readLoop(name, operands, span, scope);
    case "abs":
    case "int":
    case "double":
    case "size":
      return unary(name, take(1, 0), span);
    case "min":
    case "max":
    case "startsWith":
    case "endsWith":
    case "contains":
      return binary(name, take(2, 0), take(2, 1), span);
    default: {
      const from = node.input.indexOf(name, node.op === "rcall" ? node.args[1].end : node.start);
      const guess = nearest(name, FUNCTIONS);
      const isTypo = guess && !["matches", "has", "dyn", "map"].includes(name);
      const advice = isTypo ? `: did you mean ${guess}()?` : `. A condition may use: ${FUNCTIONS.join(", ")}.`;
      throw new Refusal({ from, to: from + name.length }, `${name}() is not allowed${advice}`);
    }
  }
}

function read(node: ASTNode, scope: Scope): Expression {
  const span = spanOf(node);
  switch (node.op) {
    case "value":
      return readLiteral(node.args, span);
    case "id":
    case ".":
      return readName(node, scope);
    case "list":
      return readList(node.args, span, scope);
    case "call":
      return readCall(node.args[0], node.args[1], node, scope);
    case "rcall":
      return readCall(node.args[0], [node.args[1], ...node.args[2]], node, scope);
    case "!_":
    case "-_":
      return unary(node.op === "!_" ? "!" : "negate", read(node.args, scope), span);
    case "?:": {
      const test = expectType(read(node.args[0], scope), "boolean", "The part before ?");
      const yes = read(node.args[1], scope);
      if (yes.type === "list") throw new Refusal(yes, "A choice cannot give a list. Write one rule for each list.");
      const no = expectType(read(node.args[2], scope), yes.type, "To match the part before it, the part after :");
      return { ...span, kind: "choice", type: yes.type, test, yes, no };
    }
    case "map":
    case "[]":
    case "[?]":
    case ".?":
      throw new Refusal(span, "Maps, indexes and optional values are not allowed. Name a fact as order.notional.");
    default: {
      const [left, second] = [read(node.args[0], scope), node.args[1]];
      const isMembership = node.op === "in" && second.op === "list";
      const right = isMembership ? readList(second.args, spanOf(second), scope, left) : read(second, scope);
      return binary(node.op, left, right, span);
    }
  }
}

/** Parses and type-checks a rule's `when`. Throws a Refusal whose offsets are into the condition. */
export function readCondition(condition: string, lists: Lists): Expression {
  return expectType(read(parseCel(condition), { lists }), "boolean", "A condition");
}
