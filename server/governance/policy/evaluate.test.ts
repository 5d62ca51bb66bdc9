import { evaluate as evaluateCel } from "@marcbachmann/cel-js";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { strictest, VERDICTS } from "@/server/governance/check";
import { shippedPolicy } from "@/server/testing/shipped-policy";
import { evaluateAccount, evaluateOrder, limitOf, permits } from "./evaluate";
import { exampleFacts } from "./example-facts";
import { parsePolicy } from "./parse";

const [defaults, council] = ["default", "council"].map((name) => parsePolicy(shippedPolicy(name).source, name));

function policyOf(rule: object, rest = {}) {
  return parsePolicy(stringify({ rules: [{ id: "rule", effect: "deny", ...rule }], ...rest }), "test");
}

function check(when: string, stated = {}, rule = {}) {
  return evaluateOrder([policyOf({ when, ...rule })], exampleFacts(stated))[0];
}

test.each([
  ["order.notional * 2 > 1000", true],
  ["order.notional / portfolio.nav > 8 / 100", false],
  ["agent.level == 2 && agent.level in [1, 2.0]", true],
  ["order.quantity % 3 == 1 && int(2.9) == 2 && abs(-2) == max(1, min(2, 3))", true],
  ['order.symbol == " example " && order.sector in ["technology"]', true],
  ['["Z", "exa"].exists(p, order.symbol.startsWith(p)) && !["Z", "E"].all(p, order.symbol.contains(p))', true],
  ['time.date >= "2024-01-10" && time.date < "2024-02-01" && time.weekday == "wed"', true],
  ["order.notional > (consensus.dissent ? 500 : 5000)", false],
])("%s is %s", (when, fires) => {
  expect(check(when)).toMatchObject({ verdict: fires ? "deny" : "allow" });
  expect(check(when).error).toBeUndefined();
});

describe("a check carries the deciding comparison", () => {
  const both = 'order.side == "buy" && risk.volatility > 0.6 && order.notional > 2500';
  test.each([
    [both, { "risk.volatility": 0.7, "order.notional": 3000 }, "deny", 3000, 2500],
    [both, { "risk.volatility": 0.2, "order.notional": 3000 }, "allow", 0.2, 0.6],
    [both, { "risk.volatility": 0.7, "order.notional": 3000, "order.side": "sell" }, "allow", 3000, 2500],
    ["time.hour < 10 || time.hour >= 16", { "time.hour": 9 }, "deny", 9, 10],
    ["0.08 * portfolio.nav < position.valueAfter", {}, "allow", 1000, 8000],
    ["!(order.notional <= 500 && time.hour < 16)", {}, "deny", 1000, 500],
    ['order.side == "buy" && order.symbol in ["A", "B"]', {}, "allow", "EXAMPLE", "A, B"],
  ])("%s on %j", (when, stated, verdict, value, limit) => {
    expect(check(when, stated)).toMatchObject({ verdict, value, limit });
  });
});

describe("a rule that cannot be evaluated denies", () => {
  test.each(["position.value / position.value > 1", "1 / position.value < 1", "order.notional * 1e308 < 0"])(
    "%s",
    (when) => {
      const policy = policyOf({ when, effect: "escalate" });
      const denial = { verdict: "deny", error: true, message: expect.stringContaining("could not be evaluated") };
      expect(evaluateOrder([policy], exampleFacts())).toMatchObject([denial]);
      expect(permits([policy], exampleFacts())).toMatchObject(denial);
    },
  );

  test.each([Number.NaN, undefined, "0.1"])("a fact that is %s", (drawdown) => {
    const facts = exampleFacts();
    Object.assign(facts.risk, { drawdown });
    expect(permits([defaults], facts)).toMatchObject({ id: "drawdown", verdict: "deny", error: true });
  });

  test("but a guarded division is no error", () => {
    expect(check("position.value > 0 && order.notional / position.value > 1")).toEqual({
      id: "rule",
      verdict: "allow",
      value: 0,
      limit: 0,
    });
  });
});

test("with no policy nothing trades", () => {
  expect(strictest(evaluateOrder([], exampleFacts()))).toBe("deny");
  expect(permits([], exampleFacts())).toMatchObject({ verdict: "deny" });
});

test("a shadow rule records what it would have said", () => {
  expect(check("order.notional > 1", {}, { shadow: true })).toMatchObject({ verdict: "allow", shadow: "deny" });
  const broken = policyOf({ when: "1 / position.value > 1", shadow: true });
  expect(evaluateOrder([broken], exampleFacts())).toMatchObject([{ verdict: "allow", shadow: "deny", error: true }]);
  expect(permits([broken], exampleFacts())).toBeNull();
});

test("a narrowed rule applies only to its agent and space", () => {
  const narrow = { agent: "Sizer", space: "execution" };
  const verdict = (id: string, space: string) =>
    check("order.notional > 1", { "agent.id": id, "agent.space": space }, narrow).verdict;
  expect([verdict("sizer", "execution"), verdict("sizer", "risk"), verdict("bull", "execution")]).toEqual([
    "deny",
    "allow",
    "allow",
  ]);
});

test("a file cannot undo another's rule or list of the same name", () => {
  const rule = { when: "order.symbol in lists.restricted" };
  const policies = [[" coin "], []].map((restricted) => policyOf(rule, { lists: { restricted } }));
  const verdicts = evaluateOrder(policies, exampleFacts({ "order.symbol": "COIN" })).map(({ verdict }) => verdict);
  expect(verdicts).toEqual(["deny", "allow"]);
});

test("the account is checked by the rules that need no order", () => {
  const { time } = exampleFacts();
  const account = {
    portfolio: { nav: 97_000, cash: 0, ordersLastMinute: 0, ordersToday: 500 },
    risk: { drawdown: 0.03, dayLoss: 0.03, losingStreak: 9, daysSinceLoss: 0 },
    time,
  };
  const perOrder = policyOf({ effect: "halt", when: "order.notional > 1" });
  expect(evaluateAccount([defaults, perOrder], account)).toMatchObject([
    { id: "day-loss", verdict: "reduce-only", days: 1, value: 0.03, limit: 0.02 },
    { id: "drawdown", verdict: "allow", value: 0.03, limit: 0.2 },
  ]);
});

describe("limitOf", () => {
  test("finds the limits that grade risk", () => {
    const limits = ["order-size", "name-cap", "sector-cap", "drawdown", "other"].map((id) =>
      limitOf([defaults, council], id),
    );
    expect(limits).toEqual([0.25, 0.15, 0.5, 0.2, undefined]);
  });

  test.each([
    [{ when: "position.valueAfter > 0.08 * portfolio.nav" }, 0.08],
    [{ when: "position.valueAfter / portfolio.nav > 0.1 && time.hour < 10 && risk.var95 > 0.01" }, 0.1],
    [{ when: "position.valueAfter / portfolio.nav > 0.9" }, 0.25],
    [{ when: "position.valueAfter / portfolio.nav > 0.1", shadow: true }, 0.25],
    [{ when: "position.valueAfter / portfolio.nav > 0.1", agent: "sizer" }, 0.1],
    [{ when: "position.valueAfter / portfolio.nav > 0.1", agent: "other" }, 0.25],
  ])("with %j", (rule, limit) => {
    const policies = [defaults, policyOf({ id: "name-cap", ...rule })];
    expect(limitOf(policies, "name-cap", { id: "sizer", space: "execution" })).toBe(limit);
  });
});

describe("properties", () => {
  const options = { seed: 1, numRuns: 300 };

  const anyFacts = fc
    .record(
      {
        "order.side": fc.constantFrom("buy", "sell"),
        "order.notional": fc.nat(30_000),
        "position.value": fc.nat(30_000),
        "portfolio.namesAfter": fc.nat(12),
        "risk.volatility": fc.constantFrom(0.2, 0.7),
        "risk.dayLoss": fc.constantFrom(-0.01, 0.01, 0.03),
        "risk.losingStreak": fc.nat(6),
      },
      { requiredKeys: [] },
    )
    .map((stated) => exampleFacts(stated));

  test("permits agrees with the full evaluation", async () => {
    const agrees = fc.property(anyFacts, (facts) => {
      const blocking = evaluateOrder([defaults, council], facts).find(({ verdict }) => VERDICTS.indexOf(verdict) > 1);
      expect(permits([defaults, council], facts)).toEqual(blocking ?? null);
    });
    await fc.assert(agrees, options);
  });

  test("no shipped limit on size, exposure or loss holds up a sale", async () => {
    const passes = fc.property(anyFacts, (facts) => {
      const sale = { ...facts, order: { ...facts.order, side: "sell" as const } };
      expect(strictest(evaluateOrder([defaults, council], sale))).toBe("allow");
    });
    await fc.assert(passes, options);
  });

  test("at any price, exactly 2% away passes and a hundredth of a cent more does not", async () => {
    const collar = fc.property(fc.integer({ min: 1, max: 100_000_000 }), (cents) => {
      const at = (units: number) =>
        permits([defaults], exampleFacts({ "market.lastPrice": cents / 100, "order.limitPrice": units / 10_000 }))?.id;
      expect([at(cents * 102), at(cents * 98)]).toEqual([undefined, undefined]);
      expect([at(cents * 102 + 1), at(cents * 98 - 1)]).toEqual(["price-collar", "price-collar"]);
    });
    await fc.assert(collar, options);
  });

  test("conditions mean what they mean to the CEL library", async () => {
    const sized = { maxDepth: 3 };
    const between = (side: fc.Arbitrary<unknown>, operators: string[]) =>
      fc.tuple(side, fc.constantFrom(...operators), side).map((parts) => parts.join(" "));
    const { condition } = fc.letrec((tie) => ({
      number: fc.oneof(
        sized,
        fc.constantFrom("order.quantity", "agent.level", "time.hour", "2.0", "-0.5", "10.0"),
        between(tie("number"), ["+", "-", "*"]),
        tie("number").map((inner) => `-(${inner}) / 4.0`),
      ),
      condition: fc.oneof(
        sized,
        between(tie("number"), ["<", "<=", ">", ">=", "==", "!="]),
        fc.constantFrom("consensus.dissent", 'order.side == "buy"', 'risk.level in ["HIGH"]'),
        between(tie("condition"), ["&&", "||"]),
        tie("condition").map((inner) => `!(${inner})`),
        fc.tuple(tie("condition"), tie("condition")).map(([a, b]) => `(consensus.dissent ? ${a} : ${b})`),
      ),
    }));
    const agrees = fc.property(condition, fc.boolean(), (when, dissent) => {
      const stated = { "consensus.dissent": dissent };
      expect(check(when, stated).verdict).toBe(evaluateCel(when, exampleFacts(stated)) ? "deny" : "allow");
    });
    await fc.assert(agrees, options);
  });
});
