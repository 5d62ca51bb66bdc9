import { diffArrays } from "diff";
import { type Document, isCollection, isNode, isScalar, isSeq, type Node, parseDocument } from "yaml";
import { listsIn } from "./expression";
import type { Policy, Rule } from "./policy";
import { runTests } from "./run-tests";
import type { Scope } from "./scope";

type Value = string | number | boolean | readonly string[] | undefined;
type Path = readonly (string | number)[];

function read(source: string): Document {
  return parseDocument(source, { schema: "failsafe", uniqueKeys: false });
}

function print(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

/** Printing keeps comments but tidies spacing, so lines that the change did not touch are taken from the original. */
function edit(source: string, change: (document: Document) => void): string {
  const document = read(source);
  const [original, tidy] = [source.split("\n"), print(document).split("\n")];
  change(document);
  const changed = print(document);
  if (original.length !== tidy.length) return changed;
  let line = 0;
  const lines = diffArrays(tidy, changed.split("\n")).flatMap(({ added, removed, value }) => {
    if (added) return value;
    line += value.length;
    return removed ? [] : original.slice(line - value.length, line);
  });
  // A new line may be indented otherwise than the old ones around it.
  const spliced = read(lines.join("\n"));
  return spliced.errors.length === 0 && print(spliced) === changed ? lines.join("\n") : changed;
}

function put(document: Document, path: Path, value: Value): void {
  const held = document.getIn(path, true);
  if (value === undefined) {
    if (held !== undefined) document.deleteIn(path);
  } else if (typeof value !== "object" && isScalar(held)) {
    held.value = String(value);
  } else {
    const flow = !isCollection(held) || held.flow === true;
    const node: Node = document.createNode(typeof value === "object" ? value : String(value), { flow });
    if (isNode(held)) Object.assign(node, { comment: held.comment, commentBefore: held.commentBefore });
    // An entry that stays keeps its own comment.
    if (isSeq(held) && isSeq<unknown>(node)) {
      const kept = new Map(held.items.map((item) => [String(item).trim().toUpperCase(), item]));
      node.items = node.items.map((item) => kept.get(String(item).toUpperCase()) ?? item);
    }
    document.setIn(path, node);
  }
}

/** A key with nothing after it holds empty text, to which nothing can be added. */
function ensure(document: Document, path: Path, empty: object): void {
  if (!isCollection(document.getIn(path, true))) document.setIn(path, document.createNode(empty));
}

/** Sets keys of the map at `path`. Undefined removes a key. */
export function withValues(source: string, path: Path, values: Record<string, Value>): string {
  return edit(source, (document) => {
    ensure(document, path, {});
    for (const [key, value] of Object.entries(values)) put(document, [...path, key], value);
  });
}

export interface ExampleText {
  name: string;
  facts: Record<string, string>;
  expect: string;
  rule?: string;
}

/** Adds an example, or with `index` replaces the one there. */
export function withExample(source: string, { facts, ...example }: ExampleText, index?: number): string {
  return edit(source, (document) => {
    ensure(document, ["tests"], []);
    const tests = document.get("tests");
    const at = ["tests", index ?? (isCollection(tests) ? tests.items.length : 0)];
    ensure(document, at, {});
    put(document, [...at, "name"], example.name);
    document.setIn([...at, "facts"], document.createNode(facts, { flow: true }));
    put(document, [...at, "expect"], example.expect);
    put(document, [...at, "rule"], example.rule);
    if (example.expect !== "escalate") put(document, [...at, "approvers"], undefined);
  });
}

/** The paths are as they stand before any is removed, and those within one list ascend. */
export function without(source: string, paths: readonly Path[]): string {
  return edit(source, (document) => {
    for (const path of paths.toReversed()) document.deleteIn(path);
  });
}

/** A rule goes with the examples that it decides, and with the lists that nothing else reads. */
export function withoutRule(source: string, policy: Policy, index: number): string {
  const id = policy.rules[index]?.id;
  const stillRead = policy.rules.filter((rule) => rule.id !== id).flatMap(({ condition }) => listsIn(condition));
  const lists = [...policy.lists.keys()].filter((name) => !stillRead.includes(name));
  const results = runTests(policy);
  const tests = policy.tests.flatMap((test, place) => {
    const isAboutIt = test.rule === id || String(results[place]?.rules) === id;
    if (isAboutIt) return [["tests", place]];
    return lists.filter((name) => test.lists.has(name)).map((name) => ["tests", place, "lists", name]);
  });
  return without(source, [["rules", index], ...lists.map((name) => ["lists", name]), ...tests]);
}

/** The rule's condition with new figures for its bounds. One that is unchanged keeps its spelling. */
export function withLimits({ when, bounds }: Rule, limits: readonly string[]): string {
  return bounds.reduceRight((text, { at, limit }, index) => {
    const figure = limits[index] ?? limit;
    return Number(figure) === limit ? text : `${text.slice(0, at.from)}${figure}${text.slice(at.to)}`;
  }, when);
}

interface RuleFile {
  scope: Scope;
  lists?: Record<string, string[]>;
  rule: Record<string, Value>;
  examples: ExampleText[];
}

/** A rule gets a file of its own, so that its examples answer to no other rule. */
export function ruleFile({ scope, lists, rule, examples }: RuleFile): string {
  let source = "rules:\n  - id: new\n";
  if (lists) source = `${withValues("lists:\n", ["lists"], lists)}\n${source}`;
  if (Object.keys(scope).length > 0) source = `${withValues("scope:\n", ["scope"], { ...scope })}\n${source}`;
  source = withValues(source, ["rules", 0], rule);
  return examples.reduce(
    (text, example) => withExample(text, example),
    examples.length > 0 ? `${source}\ntests:\n` : source,
  );
}
