import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shippedPolicy } from "@/server/testing/shipped-policy";
import { parseSymbol } from "@/server/trading/files/text";
import { evaluateOrder } from "./evaluate";
import { exampleFacts } from "./example-facts";
import { diagnose, parsePolicy } from "./parse";

const withCondition = (when: string) => `rules:\n  - id: cap\n    effect: deny\n    when: ${when}\n`;
const VALID = withCondition('order.side == "buy" && order.notional > 1000');

function errorsIn(source: string) {
  return diagnose(source)
    .filter(({ severity }) => severity === "error")
    .map(({ from, to, message }) => ({ at: source.slice(from, to), message }));
}

describe("a condition is refused at the exact place", () => {
  test.each([
    ["order.notionl > 1", "order.notionl", "did you mean order.notional?"],
    ["oder.notional > 1", "oder.notional", "did you mean order.notional?"],
    ["order.price > 1", "order.price", "did you mean order.limitPrice?"],
    ["nav > 1", "nav", "did you mean portfolio.nav?"],
    ["order.constructor == 1", "order.constructor", "The facts of order are"],
    ["order.side == buy", "buy", "put it in quotes"],
    ['order.side == "byu"', '"byu"', 'did you mean "buy"?'],
    ['risk.level in ["HIGH", "critical"]', '"critical"', 'did you mean "CRITICAL"?'],
    ['risk.level >= "HIGH"', "risk.level", "only numbers and dates"],
    ['order.symbol == "COIN, MSTR"', '"COIN, MSTR"', "not one symbol"],
    ['time.date > "2024-02-30"', '"2024-02-30"', "not a date"],
    ['order.notional > "5"', '"5"', "needs a number, but this is text"],
    ["order.notional + 1", "order.notional + 1", "needs true or false"],
    ["consensus.dissent && order.notional", "order.notional", "needs true or false"],
    ["1 < order.notional < 5", "5", "do not chain"],
    ['order.symbol.matches("(a+)+$")', "matches", "not allowed"],
    ["has(order.foo)", "has", "not allowed"],
    ["dyn(order).foo > 1", "dyn(order)", "not allowed"],
    ['order["notionl"] > 1', 'order["notionl"]', "not allowed"],
    ["'[1].all(a, [2].all(b, a < b))'", "[2].all(b, a < b)", "loop inside a loop"],
    ["order.symbol in lists.banned", "lists.banned", 'Unknown list "banned"'],
    ["order.side == “buy”", "“", "Curly quotes"],
    ['order.side = "buy"', "=", "Write =="],
    ["consensus.dissent and true", "and", "Write &&"],
    ["risk.drawdown > 20%", "20%", "fraction of 1"],
    ["order.notional > $8,000", "$8,000", "decimal point only"],
    ["!consensus.dissent", "!consensus.dissent", "leading !"],
    ["! consensus.dissent", "consensus.dissent", "leading !"],
    [">- # note\n      consensus.dissent &&\n      order.notionl > 1", "order.notionl", "did you mean"],
    ['"order.side == \\"buy\\" && order.notionl > 1"', "order.notionl", "did you mean"],
    ["'order.side == ''buy'' && order.notionl > 1'", "order.notionl", "did you mean"],
  ])("%s", (when, at, message) => {
    expect(errorsIn(withCondition(when))).toEqual([{ at, message: expect.stringContaining(message) }]);
  });
});

describe("a file is refused at the exact place", () => {
  const example = (lines: string) => `${VALID}tests:\n  - name: x\n    expect: deny\n    ${lines}\n`;
  test.each([
    ["an unknown effect", VALID.replace("deny", "dney"), "dney", 'did you mean "deny"?'],
    ["an effect that allows", VALID.replace("deny", "allow"), "allow", "Use one of: escalate"],
    ["an unknown key", VALID.replace("effect", "efect"), "efect", 'did you mean "effect"?'],
    ["an unknown section", VALID.replace("rules", "rule"), "rule", 'did you mean "rules"?'],
    ["a duplicate id", VALID + VALID.replace("rules:\n", ""), "cap", "Duplicate id"],
    ["a repeated key", `${VALID}    effect: escalate`, "effect", "appears twice"],
    ["approvers of a denial", `${VALID}    approvers: 2`, "2", "Only a rule with the effect escalate"],
    ["no approvers", `${VALID.replace("deny", "escalate")}    approvers: 0`, "0", "from 1 to 5"],
    ["an unknown space", `${VALID}    space: portfolo`, "portfolo", 'did you mean "portfolio"?'],
    ["a list with no rule", `${VALID}lists: { restricted: [COIN] }`, "restricted", "has no effect"],
    ["symbols run together", "lists:\n  a:\n    - COIN, MSTR", "COIN, MSTR", "one symbol for each entry"],
    ["a setting that is no number", "settings: { entry-stance: 70% }", "70%", "plain number"],
    ["a test's unknown fact", example("facts: { order: { notionl: 5 } }"), "notionl", "did you mean"],
    ["a test's unknown rule", example("rule: cop"), "cop", 'did you mean "cap"?'],
    ["a test's zero NAV", example("facts: { portfolio.nav: 0 }"), "0", "above zero"],
    ["a tab", "rules:\n\t- id: a", "\t", "tab"],
    ["a tab above many rules", `rules:\n\t${"- id: a\n    effect: deny\n    when: b\n  ".repeat(20)}`, "\t", "tab"],
    ["non-breaking spaces", "rules:\n\u00A0- id: a", "\u00A0", "non-breaking"],
    ["a second document", `${VALID}---\n${VALID}`, "---", "one YAML document"],
    ["nothing", "", "", "holds no rules"],
  ])("%s", (_name, source, at, message) => {
    expect(errorsIn(source)).toEqual([{ at, message: expect.stringContaining(message) }]);
  });

  test("every error is named by file, line and column", () => {
    const source = `${withCondition("order.notionl > 1")}  - id: b\n    effect: ban\n    when: true\n`;
    for (const saved of [source, `\uFEFF${source.replaceAll("\n", "\r\n")}`]) {
      expect(() => parsePolicy(saved, "mine.yaml")).toThrow(
        expect.objectContaining({
          code: "invalid",
          message: expect.stringMatching(/^mine.yaml:4:11: Unknown fact.*\nmine.yaml:6:13: Unknown effect.*$/),
        }),
      );
    }
  });
});

test.each([
  ["size", `#${"x".repeat(256_000)}`, "limit of 256000 characters"],
  ["nesting", `rules: ${"[".repeat(100_000)}`, "limit of 16 levels"],
  ["aliases", "a: &a [x, x]\nb: &b [*a, *a]\nc: [*b, *b]", "aliases are not allowed"],
  ["rules", `rules:\n${"  - x\n".repeat(501)}`, "limit of 500 rules"],
  ["a condition's length", withCondition(`${"1 + ".repeat(1000)}1 > 1`), "limit of 4000 characters"],
  ["a condition's nesting", withCondition(`${"(".repeat(40)}true${")".repeat(40)}`), "32 levels"],
  ["a condition's parts", withCondition(`${"1+".repeat(300)}1 > 1`), "500 parts"],
])("a refusal names the limit on %s", (_name, source, message) => {
  expect(() => parsePolicy(source, "big.yaml")).toThrow(message);
});

test("a file as people save it reads like a clean one", () => {
  const facts = exampleFacts({ "order.notional": 2000 });
  const checks = (source: string) => evaluateOrder([parsePolicy(source, "p")], facts);
  const saved = `\uFEFF---\n${VALID.replace(": deny", ":\tDeny  \n").replaceAll("\n", "\r\n")}`;
  expect(checks(saved)).toEqual(checks(VALID));
  expect(checks(saved)).toMatchObject([{ verdict: "deny" }]);
});

test("symbols that look like other YAML values stay symbols", () => {
  const source = `${withCondition("order.symbol in lists.a")}lists:\n  a: [" coin ", COIN, on, NULL, 0700, brk.b]`;
  expect(parsePolicy(source, "p").lists.get("a")).toEqual(["COIN", "ON", "NULL", "0700", "BRK.B"]);
});

test("settings are numbers by name", () => {
  const { settings } = parsePolicy("settings:\n  entry-stance: 0.7\n  size:Health Care: .5", "p");
  expect(settings).toEqual({ "entry-stance": 0.7, "size:Health Care": 0.5 });
});

test.each([
  ['order.side == "buy" && position.valueAfter / portfolio.nav > 8', "did you mean 0.08?"],
  ["order.notional * 2 > 1000", "also holds up sales"],
  ["1 > 2", "reads no fact"],
])("%s loads with a warning", (when, message) => {
  expect(parsePolicy(withCondition(when), "p").rules).toHaveLength(1);
  expect(diagnose(withCondition(when))).toMatchObject([
    { severity: "warning", message: expect.stringContaining(message) },
  ]);
});

test("any edit leaves a policy that loads or problems inside the text", async () => {
  const { source } = shippedPolicy("council");
  const typed = fc.string({ unit: fc.constantFrom(..."\n\t :-[]{}\"'!&*#|>?.,()%01ab“"), maxLength: 4 });
  const edit = fc.property(fc.nat(source.length), fc.nat(30), typed, (at, removed, inserted) => {
    const edited = source.slice(0, at) + inserted + source.slice(at + removed);
    const problems = diagnose(edited);
    for (const { from, to } of problems) expect(0 <= from && from <= to && to <= edited.length).toBe(true);
    if (problems.some(({ severity }) => severity === "error"))
      expect(() => parsePolicy(edited, "p")).toThrow(/^p:\d+:\d+: /);
    else expect(evaluateOrder([parsePolicy(edited, "p")], exampleFacts()).filter(({ error }) => error)).toEqual([]);
  });
  await fc.assert(edit, { seed: 1, numRuns: 300 });
});

test.each([
  ["when: risk.drawdown > 0.1", 0],
  ["when: risk.drawdown > 0.1, agent: portfolio", 1],
  ["when: risk.volatility > 0.5", 1],
  [`when: order.side == "buy" && risk.volatility > 0.5`, 0],
])("a reduce-only rule with %s draws %i warnings that it holds up sales", (keys, count) => {
  const problems = diagnose(`rules: [{ id: brake, effect: reduce-only, ${keys} }]`);
  expect(problems.map(({ message }) => message.includes("holds up sales"))).toEqual(Array(count).fill(true));
});

test.each(["ES1!", "^GSPC", "BTC/USDT", "M&M", "EURUSD=X"])(
  "%s, which a price file may name, can be listed",
  (symbol) => {
    expect(parseSymbol(symbol)).toBe(symbol);
    expect(
      diagnose(`lists: { no: ["${symbol}"] }\nrules: [{ id: no, effect: deny, when: order.symbol in lists.no }]`),
    ).toEqual([]);
  },
);
