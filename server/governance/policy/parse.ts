import { CountersignError } from "@/server/platform/errors";
import { type Lists, readCondition } from "./condition";
import { listsIn } from "./expression";
import {
  listsSchema,
  outlineSchema,
  ruleSchema,
  scopeSchema,
  settingSchema,
  settingsSchema,
  testSchema,
} from "./file-schema";
import { LIMITS } from "./limits";
import { buildRule, type Policy, type PolicyTest, type Rule } from "./policy";
import { errorAt, locate, type Problem, Refusal, unknownWord } from "./problem";
import { Reading } from "./reading";
import type { Scope } from "./scope";
import { SETTINGS, specOf } from "./settings";
import { warningsFor } from "./warnings";

type Contents = Omit<Policy, "name">;

function readSettings(reading: Reading, given: unknown, scope: Scope): Policy["settings"] {
  const settings: Policy["settings"] = {};
  const known = SETTINGS.map(({ key }) => key);
  for (const [typed, held] of Object.entries(reading.take(settingsSchema, given, ["settings"]) ?? {})) {
    if (reading.isFull) break;
    const key = typed.replace(/(?<=^caution:).+/, (symbol) => symbol.toUpperCase());
    const [spec, path] = [specOf(key), ["settings", typed]];
    if (!spec) reading.refuseKey(path, unknownWord("setting", key, known));
    else if (!spec.perAgent && (scope.agent ?? scope.space)) {
      reading.refuseKey(path, "This setting holds for a whole desk, so a file for one agent or space cannot give it.");
    } else settings[key] = reading.take(settingSchema(spec), held, path) ?? spec.initial;
  }
  return settings;
}

function readRules(reading: Reading, entries: unknown[], lists: Lists, scope: Scope): Rule[] {
  const ids = new Set<string>();
  return entries.flatMap((entry, index) => {
    const text = reading.take(ruleSchema, entry, ["rules", index]);
    if (!text) return [];
    if (ids.has(text.id)) reading.refuse(["rules", index, "id"], `Duplicate id "${text.id}": an earlier rule has it.`);
    ids.add(text.id);
    for (const key of ["agent", "space"] as const) {
      if (scope[key] && text[key]) reading.refuse(["rules", index, key], `The file's scope already names the ${key}.`);
    }

    const path = ["rules", index, "when"];
    try {
      const rule = buildRule({ agent: scope.agent, space: scope.space, ...text }, readCondition(text.when, lists));
      for (const warning of warningsFor(rule)) reading.reportWithin(path, warning);
      return [rule];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reading.reportWithin(path, errorAt(error.span, error.message));
      return [];
    }
  });
}

/** A list does nothing without a rule, and whoever wrote it believes that its symbols are restricted. */
function refuseUnusedLists(reading: Reading, lists: Lists, rules: Rule[]): void {
  const used = new Set(rules.flatMap(({ condition }) => listsIn(condition)));
  const unused = lists.keys().find((name) => !used.has(name));
  if (unused === undefined) return;
  const advice = `Add one with the condition: order.symbol in lists.${unused}`;
  reading.refuseKey(["lists", unused], `No rule in this file reads this list, so it has no effect. ${advice}`);
}

function readTests(reading: Reading, entries: unknown[], lists: Lists, rules: Rule[]): PolicyTest[] {
  const ids = rules.map(({ id }) => id);
  // A rule that failed to load would be reported again by each of its tests.
  const knowsEveryName = !reading.hasErrors;
  return entries.flatMap((entry, index) => {
    const test = reading.take(testSchema, entry, ["tests", index]);
    if (!test || !knowsEveryName) return [];
    if (test.rule !== undefined && !ids.includes(test.rule)) {
      reading.refuse(["tests", index, "rule"], unknownWord("rule", test.rule, ids));
    }
    const stray = test.lists.keys().find((name) => !lists.has(name));
    if (stray) reading.refuseKey(["tests", index, "lists", stray], unknownWord("list", stray, [...lists.keys()]));
    return [test];
  });
}

function readContents(reading: Reading): Contents | undefined {
  const outline = reading.take(outlineSchema, reading.document.toJS() || {}, []);
  if (!outline) return undefined;
  if (!reading.document.has("rules") && !reading.document.has("settings") && !reading.document.has("lists")) {
    reading.refuse([], 'The file holds no rules. Begin it with "rules:".');
  }
  const scope = reading.take(scopeSchema, outline.scope, ["scope"]) ?? {};
  const settings = readSettings(reading, outline.settings, scope);
  const lists = reading.take(listsSchema, outline.lists, ["lists"]);
  if (!lists) return undefined;
  const rules = readRules(reading, outline.rules, lists, scope);
  if (!reading.hasErrors) refuseUnusedLists(reading, lists, rules);
  const tests = readTests(reading, outline.tests, lists, rules);
  return reading.hasErrors ? undefined : { scope, rules, tests, lists, settings };
}

/** The contents, unless a problem is an error. */
export function readPolicy(source: string): { contents?: Contents; problems: Problem[] } {
  try {
    const reading = new Reading(source);
    const contents = readContents(reading);
    return { contents, problems: reading.problems.sort((first, second) => first.from - second.from) };
  } catch (error) {
    if (error instanceof Refusal) return { problems: [errorAt(error.span, error.message)] };
    throw error;
  }
}

/** Every error and warning, in the order of the file. */
export function diagnose(source: string): Problem[] {
  return readPolicy(source).problems;
}

/** Throws with one line for each error, as `name:line:column: cause`. */
export function parsePolicy(source: string, name: string): Policy {
  const { contents, problems } = readPolicy(source);
  if (contents) return { name, ...contents };
  const errors = problems.filter(({ severity }) => severity === "error").slice(0, LIMITS.problems);
  throw new CountersignError("invalid", errors.map((error) => locate(error, source, name)).join("\n"));
}
