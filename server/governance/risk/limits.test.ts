import { expect, test } from "vitest";
import { openRequests } from "@/server/governance/approvals/requests";
import { GateChecked } from "@/server/governance/gates/events";
import { councilPolicy, policyOf, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { shippedPolicy } from "@/server/testing/shipped-policy";
import { RiskAssessed } from "./risk-agent";

// Each limit of the shipped policy, tripped on a real desk with $100,000 and prices of $100.

const NAMES = Array.from({ length: 11 }, (_, index) => `N${index}`);
const eachInItsSector = Object.fromEntries(NAMES.map((name) => [name, name]));
const allInOneSector = Object.fromEntries(NAMES.map((name) => [name, "One"]));

/** What a rule, or the strictest of those with its id, said of an order. */
async function verdictOf(t, rule, ...order) {
  const [{ checks }] = await t.payloads(GateChecked, await t.file(...order));
  const own = checks.filter(({ id }) => id === rule);
  return (own.find(({ verdict }) => verdict !== "allow") ?? own[0]).verdict;
}

/** Buys, with two people's approval, and runs to the fill. */
async function hold(t, shares: Record<string, number>) {
  for (const [symbol, quantity] of Object.entries(shares)) {
    await t.file("buy", quantity, symbol);
    for (const { ref } of openRequests(t.desk.state)) {
      for (const by of ["day", "night"])
        await t.send({ do: "answer", request: ref.seq, shown: ref.hash, by, choice: "approve" });
    }
  }
  await t.step();
  expect(t.desk.summary().positions).toHaveLength(Object.keys(shares).length);
}

const withList = (name) => policyOf(shippedPolicy("default").source.replace(`${name}: []`, `${name}: [N1]`));
const oneSector = { data: flatMarket({ sectors: allInOneSector }) };
const swinging = {
  data: flatMarket({ sectors: eachInItsSector, bar: (_, day) => (day < 60 && day % 10 === 5 ? 80 : 100) }),
};
const first = (count, shares) => Object.fromEntries(NAMES.slice(1, count + 1).map((name) => [name, shares]));

test.each([
  ["order-size-review", "escalate", {}, {}, [50], [51]],
  ["order-size-second-review", "escalate", {}, {}, [100], [101]],
  ["order-size", "deny", {}, {}, [250], [251]],
  ["name-cap", "deny", {}, { N0: 200 }, [49], [50]],
  ["name-cap", "deny", { policy: councilPolicy() }, {}, [150], [151]],
  ["sector-review", "escalate", oneSector, first(2, 170), [9], [10]],
  ["sector-cap", "deny", oneSector, first(2, 240), [19], [20]],
  ["open-names", "deny", {}, first(10, 1), [1, "N1"], [1, "N0"]],
  ["gross-exposure", "deny", {}, first(4, 230), [29], [30]],
  ["price-collar", "deny", {}, {}, [1, "N0", { limitPrice: "102" }], [1, "N0", { limitPrice: "102.01" }]],
  ["restricted-list", "deny", { policy: withList("restricted") }, {}, [1, "N0"], [1, "N1"]],
  ["allowed-list", "deny", { policy: withList("allowed") }, {}, [1, "N1"], [1, "N0"]],
  ["value-at-risk", "escalate", swinging, {}, [149], [151]],
])("%s says %s just past its limit, and not before", async (rule, verdict, options, held, within, past) => {
  const verdicts = [];
  for (const [quantity, symbol = "N0", filing] of [within, past]) {
    const t = await testDesk({ data: flatMarket({ sectors: eachInItsSector }), ...options });
    await hold(t, held);
    verdicts.push(await verdictOf(t, rule, "buy", quantity, symbol, filing));
  }
  expect(verdicts).toEqual(["allow", verdict]);
});

test("orders in one name add up for ten minutes", async () => {
  const t = await testDesk();
  await t.file("buy", 30);
  await t.quote("AAA", 100, { afterMs: 9 * 60_000 });
  expect(await verdictOf(t, "order-size-review", "buy", 21)).toBe("escalate");
  await t.quote("AAA", 100, { afterMs: 10 * 60_000 });
  expect(await verdictOf(t, "order-size-review", "buy", 50)).toBe("allow");
});

test.each([
  ["orders-per-minute", 30, 0],
  ["orders-per-day", 100, 3_000],
])("%s denies the buy after %d, and no sale", async (rule, most, afterMs) => {
  const t = await testDesk({ config: { startCash: "1000000" } });
  await hold(t, { BBB: 1 });
  for (let order = 1; order < most; order++) {
    await t.quote("AAA", 100, { afterMs });
    await t.file("buy", 1);
  }
  expect([
    await verdictOf(t, rule, "buy", 1),
    await verdictOf(t, rule, "buy", 1),
    await verdictOf(t, rule, "sell", 1, "BBB"),
  ]).toEqual(["allow", "deny", "allow"]);
});

test("a first buy needs 60 days of history", async () => {
  const t = await testDesk({ firstDay: 58 });
  expect(await verdictOf(t, "price-history", "buy", 1)).toBe("deny");
  await t.step();
  expect(await verdictOf(t, "price-history", "buy", 1)).toBe("allow");
});

test("five losing trades in a row stop buying for five trading days", async () => {
  const t = await testDesk();
  // At a flat price every round trip loses its fees.
  for (let trade = 0; trade < 5; trade++) {
    expect(await verdictOf(t, "losing-streak", "buy", 10)).toBe("allow");
    await t.step();
    await t.file("sell", 10);
    await t.step();
  }
  const verdicts = [];
  for (let day = 0; day < 6; day++, await t.step()) verdicts.push(await verdictOf(t, "losing-streak", "buy", 10));
  expect(verdicts).toEqual([...Array(5).fill("deny"), "allow"]);
});

async function afterFallTo(price) {
  const t = await testDesk({
    data: flatMarket({ bar: (symbol, day) => (symbol === "AAA" && day > 61 ? price : 100) }),
  });
  await hold(t, { AAA: 240 });
  await t.step();
  return t;
}

const resultOf = async (t, ...order) => (await t.ending(await t.file(...order)))?.result ?? "sent";

test("a day's loss over 2% lets the desk only sell, through the next trading day", async () => {
  expect((await afterFallTo(92)).desk.summary().controls).toEqual([]);
  const t = await afterFallTo(91);
  const days = [];
  for (let day = 0; day < 3; day++, await t.step())
    days.push([await resultOf(t, "buy", 1, "BBB"), await resultOf(t, "sell", 1)]);
  expect(days).toEqual([
    ["halted", "sent"],
    ["halted", "sent"],
    ["sent", "sent"],
  ]);
});

test("a drawdown over 20% halts the desk, sales too, until people resume it", async () => {
  expect((await afterFallTo(17)).desk.summary().controls.map(({ mode }) => mode)).toEqual(["reduce-only"]);
  const t = await afterFallTo(16);
  await t.step(10);
  expect([await resultOf(t, "buy", 1, "BBB"), await resultOf(t, "sell", 1)]).toEqual(["halted", "halted"]);
});

test.each([
  [120, "LOW", []],
  [130, "MEDIUM", []],
  [210, "HIGH", []],
  [260, "CRITICAL", ["order-size", "name-cap"]],
])("a buy of %d is graded %s", async (quantity, level, violations) => {
  const t = await testDesk();
  expect(await t.payloads(RiskAssessed, await t.file("buy", quantity))).toMatchObject([
    { level, violations, score: quantity / 250 },
  ]);
});
