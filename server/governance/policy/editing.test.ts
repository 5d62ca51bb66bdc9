import { diffLines } from "diff";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shippedPolicy } from "@/server/testing/shipped-policy";
import { changesBetween, enforcesNothing } from "./changes";
import { COMMON_RULES } from "./common-rules";
import { ruleFile, withExample, withLimits, withoutRule, withValues } from "./edit";
import { explainRule } from "./explain";
import { shippedFiles } from "./files";
import { diagnose, parsePolicy } from "./parse";
import { runTests } from "./run-tests";
import { figureFrom, figureToType, symbolsFrom } from "./typed-figure";

const { source } = shippedPolicy("default");
const policy = parsePolicy(source, "default");
const failures = (text: string) => runTests(parsePolicy(text, "p")).filter(({ passed }) => !passed);
const added = (after: string) =>
  diffLines(source, after)
    .filter((part) => part.added)
    .map(({ value }) => value.trim());

function written(id: string, answers: string[]) {
  const { when, message, lists, passes, fails } = COMMON_RULES.find((kind) => kind.id === id).write(answers);
  const examples = [
    { ...passes, expect: "allow" },
    { ...fails, expect: "deny" },
  ];
  return ruleFile({ scope: { agent: "filer" }, lists, examples, rule: { id, effect: "deny", when, message } });
}

describe("the form", () => {
  test.each(COMMON_RULES)("writes $id with examples that pass", ({ id, questions }) => {
    const text = written(
      id,
      questions.map(({ initial }) => initial || " coin , 0700\non"),
    );
    expect([diagnose(text), failures(text), parsePolicy(text, "p").tests.length]).toEqual([[], [], 2]);
  });

  test("puts the examples on either side of any limit", async () => {
    const onTheLine = fc.property(fc.integer({ min: 1, max: 100_000 }), (thousandths) => {
      expect(failures(written("one-name-cap", [`${thousandths / 1000}%`]))).toEqual([]);
    });
    await fc.assert(onTheLine, { seed: 1, numRuns: 40 });
  });

  test("reads hours as a clock does", () => {
    const [rule] = parsePolicy(written("trading-hours", ["09:30", "16:00"]), "p").rules;
    expect(explainRule(rule)).toContain("when the time is before 09:30 or the time is after 16:00.");
  });

  test("takes figures and symbols as people type them, and refuses what is ambiguous", () => {
    expect([figureFrom(" $8,000.01", "dollars"), figureFrom("7 %", "ratio"), figureToType(0.07, "ratio")]).toEqual([
      "8000.01",
      "0.07",
      "7",
    ]);
    for (const typed of ["8,5", "0,080", "8.000,01", "8k", "8%", ""])
      expect(() => figureFrom(typed, "dollars")).toThrow("cannot be read");
    expect(symbolsFrom(' coin ;"brk.b"\tCOIN\n')).toEqual(["COIN", "BRK.B"]);
  });
});

describe("an edit", () => {
  test("changes its own lines and no others", () => {
    const edited = withValues(source, ["rules", 4], { when: withLimits(policy.rules[4], ["0.2"]), shadow: "true" });
    expect(added(edited)).toEqual([
      'when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.2',
      "shadow: true",
    ]);
    expect(added(withValues(source, ["lists"], { restricted: ["COIN"] }))).toEqual(["restricted: [COIN]"]);
    expect(added(withExample(source, { name: "a: b #c", facts: {}, expect: "allow" }))).toHaveLength(1);
  });

  test("keeps the comments in a list, and copes with other indentation", () => {
    const theirs =
      "lists:\n    a:\n    - coin # under review\nrules:\n-   id: a\n    effect: deny\n    when: order.symbol in lists.a\n";
    const edited = withValues(theirs, ["lists"], { a: ["COIN", "MSTR"] });
    expect(edited).toContain("coin # under review");
    expect(parsePolicy(edited, "p").lists.get("a")).toEqual(["COIN", "MSTR"]);
  });

  test("removes any rule and leaves a valid file", () => {
    for (const index of policy.rules.keys()) {
      expect(parsePolicy(withoutRule(source, policy, index), "p").rules).toHaveLength(policy.rules.length - 1);
    }
  });
});

describe("the review", () => {
  const directionsAfter = (from: string, to: string, before = source) =>
    changesBetween([parsePolicy(before, "p")], [parsePolicy(before.replace(from, to), "p")]).map(
      ({ direction }) => direction,
    );

  test.each([
    ["> 0.95", "> 0.99", "looser"],
    ["> 0.95", "> 0.9", "tighter"],
    ["historyDays < 60", "historyDays < 20", "looser"],
    ["> 0.95", "> 0.9 && false", "unclear"],
    ["> 0.95", "> 0.95\n    shadow: true", "looser"],
    ["> 0.95", "> 0.95\n    agent: nobody", "unclear"],
    ["effect: halt", "effect: escalate", "looser"],
    ["approvers: 2", "approvers: 1", "looser"],
    ["restricted: []\n", "restricted: [COIN]\n", "tighter"],
    ["allowed: []\n", "allowed: [COIN]\n", "tighter"],
    ["min-confidence: 0.3", "min-confidence: 0.1", "looser"],
    ["intents-a-day: 500", "intents-a-day: 50", "tighter"],
    ["\nsettings:", "\nscope: { desk: one }\nsettings:", "looser"],
  ])("finds %j to %j %s", (from, to, direction) => expect(directionsAfter(from, to)).toEqual([direction]));

  test("sees a wider allowed list, an overriding file and the last rules going", () => {
    expect(directionsAfter("[A]", "[A, B]", source.replace("allowed: []\n", "allowed: [A]\n"))).toEqual(["looser"]);
    const override = parsePolicy("settings: { min-confidence: 0 }", "later");
    expect(changesBetween([policy], [policy, override])).toMatchObject([{ direction: "looser" }]);
    expect(
      changesBetween([policy], [override]).filter(({ kind, direction }) => kind === "rule" && direction === "looser"),
    ).toHaveLength(policy.rules.length);
    const narrow = parsePolicy("scope: { agent: one }\nsettings: { min-confidence: 0.9 }", "one");
    expect(changesBetween([policy], [policy, narrow])).toMatchObject([
      { after: expect.stringContaining("default.yaml overrides") },
    ]);
    expect([enforcesNothing([override]), enforcesNothing([policy])]).toEqual([true, false]);
  });
});

test.each(shippedFiles("templates"))("the template $name is sound, and its examples pass", (template) => {
  expect([diagnose(template.source), failures(template.source)]).toEqual([[], []]);
});
