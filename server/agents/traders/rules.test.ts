import { expect, test } from "vitest";
import { ViolationRecorded } from "@/server/governance/trust/violations";
import { defaultPolicy, type TestDesk, type TestDeskOptions, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { verifiedSteps } from "@/server/testing/voting-desks";
import { RulesListed } from "@/server/trading/market/events";
import { feed } from "@/server/trading/market/replay";
import { OrderFilled } from "@/server/trading/orders/events";
import { Intent } from "@/server/transactions/outcomes";

/** The parity desk wants AAA and BBB, which are calm, and would sell DDD, which is the wildest. */
const SWINGS = { AAA: 0.1, BBB: 0.2, CCC: 0.3, DDD: 0.4 };

function market(scale = (_symbol: string, _day: number) => 1) {
  const sectors = Object.fromEntries(Object.keys(SWINGS).map((symbol) => [symbol, symbol]));
  return flatMarket({ sectors, bar: (symbol, day) => scale(symbol, day) * (100 + (day % 2) * SWINGS[symbol]) });
}

const parity = (options: TestDeskOptions = {}) =>
  testDesk({ council: true, config: { template: "parity" }, data: market(), ...options });

async function runNow(t: TestDesk) {
  const { first } = await t.send({ do: "run", by: "host" });
  await t.settle();
  return (await t.payloads(Intent, first))[0]?.action;
}

test("a holding that may not be sold is passed over, with no violation", async () => {
  const t = await parity({ policy: defaultPolicy(`rules: [{ id: keep, effect: deny, when: order.side == "sell" }]`) });
  await t.file("buy", 10, "DDD", { limitPrice: "101" });
  await t.step();
  expect(await runNow(t)).toMatchObject({ side: "buy" });
  expect(await t.payloads(ViolationRecorded)).toEqual([]);
});

test("a fraction that a split left is sold, and never more than is held", async () => {
  const data = market((symbol, day) => (symbol === "DDD" && day >= 62 ? 3 : 1));
  const date = data.bars.filter(({ symbol }) => symbol === "DDD")[62].date;
  const t = await parity({ data: { ...data, actions: [{ date, symbol: "DDD", type: "split", value: 1 / 3 }] } });
  await t.file("buy", 13, "DDD", { limitPrice: "101" });
  await t.step(3);
  const { decision, payload } = (await t.events()).filter(OrderFilled.is).at(-1);
  expect(payload).toMatchObject({ side: "sell", quantity: "4.33333333333333" });
  expect(await verifiedSteps(t, decision)).toContain("Intent");
});

test("between closes it buys at the feed's price, in the venue's lots", async () => {
  const t = await parity({ data: market(() => 600) });
  const rules = { lot: "0.001", tick: "0.1", minQuantity: "0.001", minNotional: "5", band: "0.01" };
  await t.step();
  t.desk.take({ publisher: feed, drafts: [RulesListed.draft({ rules: { AAA: rules, BBB: rules } })] });
  for (const symbol of ["AAA", "BBB"]) await t.quote(symbol, 59_000);
  expect(await runNow(t)).toMatchObject({ side: "buy", quantity: "0.083", limitPrice: "59590" });
});
