import { strictest, VERDICTS } from "@/server/governance/check";
import { evaluateOrder } from "./evaluate";
import { exampleFacts } from "./example-facts";
import { explainRule } from "./explain";
import type { Policy, Rule } from "./policy";
import { describeScope, narrowness } from "./scope";
import { describeValue, type SettingValue, settersOf, settingOf, specOf } from "./settings";

/** `unclear` is a change that a reader must judge, and so may loosen. */
export type Direction = "looser" | "unclear" | "tighter" | "neutral";

export interface Change {
  file: string;
  kind: "rule" | "list" | "setting" | "scope" | "examples";
  name: string;
  direction: Direction;
  /** In plain English. One is missing for what is added or removed. */
  before?: string;
  after?: string;
}

const MOST_WORRYING_FIRST: readonly Direction[] = ["looser", "unclear", "tighter", "neutral"];

function overall(directions: readonly Direction[]): Direction {
  return MOST_WORRYING_FIRST.find((direction) => directions.includes(direction)) ?? "neutral";
}

function byStrictness(gain: number): Direction {
  return gain < 0 ? "looser" : gain > 0 ? "tighter" : "neutral";
}

/** Conditions can be ranked when they differ in nothing but the limits that they compare with. */
function conditionDirection(before: Rule, after: Rule): Direction {
  if (shapeOf(before) !== shapeOf(after)) return "unclear";
  return overall(
    after.bounds.map(({ limit, firesAbove }, index) => {
      const rise = limit - (before.bounds[index]?.limit ?? limit);
      return byStrictness(firesAbove ? -rise : rise);
    }),
  );
}

function shapeOf({ when, bounds }: Rule): string {
  const blanked = bounds.reduceRight((text, { at }) => `${text.slice(0, at.from)}#${text.slice(at.to)}`, when);
  return blanked.replace(/\s+/g, " ").trim();
}

function ruleDirection(before?: Rule, after?: Rule): Direction {
  const [was, is] = [before, after].map((rule) => (rule?.shadow ? undefined : rule));
  if (!was || !is) return byStrictness(Number(Boolean(is)) - Number(Boolean(was)));
  const strength = (rule: Rule): number => rule.approvers ?? rule.days ?? 0;
  return overall([
    byStrictness(VERDICTS.indexOf(is.effect) - VERDICTS.indexOf(was.effect) || strength(is) - strength(was)),
    conditionDirection(was, is),
    was.agent === is.agent && was.space === is.space ? "neutral" : "unclear",
  ]);
}

type Found = Omit<Change, "file">;

function namesIn(...groups: Iterable<string>[]): string[] {
  return [...new Set(groups.flatMap((group) => [...group]))];
}

function ruleChanges(before: Policy, after: Policy): Found[] {
  const [was, is] = [before, after].map(({ rules }) => new Map(rules.map((rule) => [rule.id, rule])));
  return namesIn(was?.keys() ?? [], is?.keys() ?? []).flatMap((name): Found[] => {
    const [old, now] = [was?.get(name), is?.get(name)];
    const direction = ruleDirection(old, now);
    const [from, to] = [old, now].map((rule) => rule && explainRule(rule));
    if (from !== to || direction !== "neutral") return [{ kind: "rule", name, direction, before: from, after: to }];
    if (old?.message === now?.message) return [];
    return [{ kind: "rule", name, direction, before: `“${old?.message}”`, after: `“${now?.message}”` }];
  });
}

const SYMBOLS_SHOWN = 20;

function listed(symbols: readonly string[]): string | undefined {
  const more = symbols.length > SYMBOLS_SHOWN ? ` and ${symbols.length - SYMBOLS_SHOWN} more` : "";
  return symbols.slice(0, SYMBOLS_SHOWN).join(", ") + more || undefined;
}

/** A list means whatever its rules make of it, so the way to rank a change is to try its symbols. */
function listChanges(before: Policy, after: Policy): Found[] {
  const strictness = (policy: Policy, symbol: string): number =>
    VERDICTS.indexOf(strictest(evaluateOrder([policy], exampleFacts({}, symbol))));
  return namesIn(before.lists.keys(), after.lists.keys()).flatMap((name): Found[] => {
    const [was, is] = [new Set(before.lists.get(name)), new Set(after.lists.get(name))];
    const [gone, come] = [[...was].filter((item) => !is.has(item)), [...is].filter((item) => !was.has(item))];
    if (gone.length + come.length === 0) return [];
    const probes = [...gone.slice(0, SYMBOLS_SHOWN), ...come.slice(0, SYMBOLS_SHOWN), "EXAMPLE"];
    const found = overall(probes.map((symbol) => byStrictness(strictness(after, symbol) - strictness(before, symbol))));
    const direction = found === "neutral" ? "unclear" : found;
    return [{ kind: "list", name, direction, before: listed(gone), after: listed(come) }];
  });
}

function settingDirection(key: string, was?: SettingValue, is?: SettingValue): Direction {
  const spec = specOf(key);
  if (String(was) === String(is)) return "neutral";
  if (!spec || !("tighter" in spec)) return "unclear";
  return byStrictness((Number(is) - Number(was)) * (spec.tighter === "higher" ? 1 : -1));
}

/** A setting that a file gains or loses is compared with what the other files give. */
function settingChanges(before: Policy, after: Policy, all: Record<"before" | "after", readonly Policy[]>): Found[] {
  return namesIn(Object.keys(before.settings), Object.keys(after.settings)).flatMap((key): Found[] => {
    const [was, is] = [before.settings[key], after.settings[key]];
    if (String(was) === String(is)) return [];
    const spec = specOf(key);
    const [from, to] = [was, is].map((value) =>
      value === undefined ? undefined : `${spec?.label}: ${describeValue(spec, value)}`,
    );
    const found = { kind: "setting", name: key, before: from } as const;
    const winner = settersOf(
      all.after.filter(({ scope }) => narrowness(scope) === 0),
      key,
    )[0];
    if (to && winner && winner !== after) {
      return [{ ...found, direction: "neutral", after: `${to}, which ${winner.name}.yaml overrides` }];
    }
    const direction = settingDirection(key, was ?? settingOf(all.before, key), is ?? settingOf(all.after, key));
    return [{ ...found, direction, after: to }];
  });
}

function exampleChanges(before: Policy, after: Policy): Found[] {
  const [was, is] = [before, after].map(
    ({ tests }) => new Set(tests.map(({ name, expect }) => `“${name}” (${expect})`)),
  );
  const only = (these?: Set<string>, others?: Set<string>): string | undefined =>
    listed([...(these ?? [])].filter((example) => !others?.has(example)));
  const [gone, come] = [only(was, is), only(is, was)];
  return (gone ?? come)
    ? [{ kind: "examples", name: "examples", direction: "neutral", before: gone, after: come }]
    : [];
}

function scopeChanges(before: Policy, after: Policy): Found[] {
  const [from, to] = [before, after].map(({ scope }) => `Applies to ${describeScope(scope)}.`);
  if (from === to) return [];
  const direction = Object.keys(after.scope).length === 0 ? "tighter" : "looser";
  return [{ kind: "scope", name: "scope", direction, before: from, after: to }];
}

/** What differs in meaning between two sets of files, with what loosens first. */
export function changesBetween(before: readonly Policy[], after: readonly Policy[]): Change[] {
  const changes = namesIn([...before, ...after].map(({ name }) => name)).flatMap((file) => {
    const [old, now] = [before, after].map((policies) => policies.find(({ name }) => name === file));
    const blank: Policy = {
      name: file,
      scope: (old ?? now)?.scope ?? {},
      rules: [],
      tests: [],
      lists: new Map(),
      settings: {},
    };
    const [was, is] = [old ?? blank, now ?? blank];
    return [scopeChanges, ruleChanges, listChanges, settingChanges, exampleChanges]
      .flatMap((find) => find(was, is, { before, after }))
      .map((change) => ({ ...change, file }));
  });
  const rank = ({ direction }: Change): number => MOST_WORRYING_FIRST.indexOf(direction);
  return changes.sort((first, second) => rank(first) - rank(second));
}

export function enforcesNothing(policies: readonly Policy[]): boolean {
  return policies.every(({ rules }) => rules.every(({ shadow }) => shadow));
}
