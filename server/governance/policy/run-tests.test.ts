import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { shippedPolicy } from "@/server/testing/shipped-policy";
import { exampleFacts } from "./example-facts";
import { FACTS } from "./facts";
import { diagnose, parsePolicy } from "./parse";
import { runTests } from "./run-tests";

const shipped = readdirSync("policies").flatMap((file) => file.match(/^(.*)\.yaml$/)?.[1] ?? []);

test.each(shipped)("policies/%s.yaml has no warnings, and its tests pass and trip every rule", (name) => {
  const { source } = shippedPolicy(name);
  const policy = parsePolicy(source, name);
  const results = runTests(policy);
  expect(diagnose(source)).toEqual([]);
  expect(results.filter(({ passed }) => !passed)).toEqual([]);
  expect(new Set(results.flatMap(({ rules }) => rules))).toEqual(new Set(policy.rules.map(({ id }) => id)));
});

test("filling in the default lists breaks none of the default tests", () => {
  const { source } = shippedPolicy("default");
  const filled = source
    .replace("restricted: []\n", "restricted: [MSFT]\n")
    .replace("allowed: []\n", "allowed: [XOM]\n");
  expect(filled).not.toBe(source);
  expect(runTests(parsePolicy(filled, "default")).filter(({ passed }) => !passed)).toEqual([]);
});

test("a failed test says what happened, and a shadow rule is tested as if live", () => {
  const policy = parsePolicy(
    `rules:
  - { id: cap, effect: deny, shadow: true, when: position.valueAfter / portfolio.nav > 0.08 }
  - { id: late, effect: escalate, when: 100 / time.hour < 5 }
tests:
  - { name: on the limit, facts: { position.valueAfter: 8000.00 }, expect: allow }
  - { name: a cent over, facts: { order: { notional: 8000.01 } }, expect: deny, rule: cap }
  - { name: verdict, facts: { order.notional: 9000 }, expect: allow }
  - { name: rule, facts: { order.notional: 9000 }, expect: deny, rule: late }
  - { name: approvers, facts: { time.hour: 23 }, expect: escalate, approvers: 2 }
  - { name: error, facts: { time.hour: 0 }, expect: deny }`,
    "p",
  );
  expect(runTests(policy).map(({ message }) => message)).toEqual([
    undefined,
    undefined,
    "Expected allow, but got deny from cap.",
    "Expected deny from late, but got deny from cap.",
    "Expected the number of approvers to be 2, but it is 1.",
    "The rule late could not be evaluated: its arithmetic divides by zero or overflows.",
  ]);
});

test.each([
  [
    { "order.quantity": 40, "order.limitPrice": 50, "position.value": 3000 },
    { order: { notional: 2000, recentNotional: 2000 }, position: { valueAfter: 5000 }, portfolio: { cash: 97_000 } },
  ],
  [{ "position.valueAfter": 8000 }, { position: { value: 7000, sectorValueAfter: 8000 } }],
  [{ "position.value": 1000, "position.valueAfter": 8000 }, { order: { notional: 7000, quantity: 70 } }],
  [{ "order.side": "sell", "order.notional": 500 }, { position: { value: 500, valueAfter: 0 } }],
  [{ "order.priceDeviation": 0.5 }, { order: { limitPrice: 150 }, market: { lastPrice: 100 } }],
  [
    { "consensus.spread": 0.36, "risk.score": 0.85 },
    { consensus: { dissent: true }, risk: { level: "HIGH" } },
  ],
  [{ "time.date": "2020-03-16" }, { time: { weekday: "mon" } }],
])("what depends on %j follows from it", (stated, derived) => {
  expect(exampleFacts(stated)).toMatchObject(derived);
});

test("the manual lists every fact and default rule, and its example passes", () => {
  const manual = readFileSync("docs/policies.md", "utf8");
  const ids = parsePolicy(shippedPolicy("default").source, "default").rules.map(({ id }) => id);
  expect([...FACTS.keys(), ...ids].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  const example = parsePolicy(manual.match(/```yaml\n(.*?)```/s)?.[1] ?? "", "manual");
  expect(runTests(example).map(({ passed }) => passed)).toEqual([true, true]);
});
