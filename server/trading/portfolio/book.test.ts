import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GateChecked } from "@/server/governance/gates/events";
import { NO_LIMITS, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { decimal, sum } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";
import { book } from "./book";

const approving = { standIn: { escalations: "approve", until: null } };
const unlimited = (options = {}) =>
  testDesk({ policy: NO_LIMITS, firstDay: 0, ...options, config: { ...approving, ...options.config } });

function withAction(data, day, type, value) {
  const date = [...new Set(data.bars.map((bar) => bar.date))][day];
  return { ...data, actions: [{ date, symbol: "AAA", type, value }] };
}

describe("cash", () => {
  test("1,000 dollars do not buy 10 at 100, because of the fee", async () => {
    const t = await unlimited({ config: { startCash: "1000" } });
    const decision = await t.file("buy", 10);
    expect(await t.ending(decision)).toEqual({
      result: "denied",
      reason: "The order needs 1001 in cash, and 1000 is free.",
    });
    const smaller = await t.file("buy", 9);
    await t.step();
    expect((await t.ending(smaller)).result).toBe("filled");
    expect(t.desk.summary().cash).toBe("99.10");
  });

  test("a fully invested desk can still sell", async () => {
    const t = await unlimited({ config: { startCash: "1001" } });
    await t.file("buy", 10);
    await t.step();
    expect(t.desk.summary()).toMatchObject({ cash: "0.00", nav: "1000.00" });
    await t.file("sell", 10);
    await t.step();
    expect(t.desk.summary()).toMatchObject({ cash: "999.00", positions: [] });
  });

  test("open orders reserve cash and shares", async () => {
    const t = await unlimited({ config: { startCash: "1500" } });
    await t.file("buy", 10);
    expect((await t.ending(await t.file("buy", 5, "BBB"))).result).toBe("denied");
    await t.step();
    await t.file("sell", 6);
    const second = await t.file("sell", 5);
    const [{ checks }] = await t.payloads(GateChecked, second);
    expect(checks).toContainEqual(expect.objectContaining({ id: "shares", value: "5", limit: "4", verdict: "deny" }));
  });

  test("fifty round trips at a flat price lose exactly the costs", async () => {
    const t = await unlimited({ data: flatMarket({ days: 101 }) });
    for (let trip = 0; trip < 50; trip++) {
      await t.file("buy", 40, "AAA", { limitPrice: "102" });
      await t.step();
      await t.file("sell", 40, "AAA", { limitPrice: "98" });
      await t.step();
    }
    // Each way, 2 dollars of slippage and 4 of commission.
    expect(t.desk.state.read(book)).toMatchObject({ cash: "99400", realised: "-600", positions: {}, losingStreak: 50 });
  });
});

describe("corporate actions", () => {
  const halving = flatMarket({ bar: (_, day) => (day < 2 ? 75 : 37.5) });

  test("100 shares at 75 through a 2-for-1 split are 200 shares with no profit", async () => {
    const t = await unlimited({ data: withAction(halving, 2, "split", 2) });
    await t.file("buy", 100);
    await t.step();
    const before = t.desk.summary();
    await t.step();
    const after = t.desk.summary();
    expect(after.positions).toMatchObject([{ quantity: "200", value: "7500.00", cost: before.positions[0].cost }]);
    expect(after).toMatchObject({ nav: before.nav, cash: before.cash, realised: "0.00" });
  });

  test("an order made before a split expires instead of filling at the old size", async () => {
    const t = await unlimited({ data: withAction(halving, 2, "split", 2) });
    await t.step();
    const decision = await t.file("buy", 100);
    await t.step();
    expect(await t.ending(decision)).toEqual({ result: "expired", reason: "A split took effect before the open" });
  });

  test("the fraction that a split leaves can be sold", async () => {
    const t = await unlimited({
      data: withAction(flatMarket({ bar: (_, day) => (day < 2 ? 75 : 50) }), 2, "split", 1.5),
    });
    await t.file("buy", 3);
    await t.step(2);
    await t.file("sell", "4.5");
    await t.step();
    expect(t.desk.summary().positions).toEqual([]);
  });

  test("a dividend is cash, for shares held before its ex-date", async () => {
    const t = await unlimited({ data: withAction(flatMarket(), 2, "dividend", 0.37) });
    await t.file("buy", 10);
    await t.step();
    await t.file("buy", 10);
    await t.step();
    expect(t.desk.summary()).toMatchObject({ dividends: "3.70", cash: "98001.70" });
  });
});

test("whatever is ordered, cash follows from the fills exactly and is never negative", async () => {
  const price = fc.integer({ min: 10_000, max: 2_000_000 }).map((tenThousandths) => tenThousandths / 10_000);
  const days = fc.array(fc.record({ price, isBuy: fc.boolean(), quantity: fc.integer({ min: 1, max: 60 }) }), {
    minLength: 8,
    maxLength: 16,
  });
  const property = fc.property(days, async (plan) => {
    const data = flatMarket({ sectors: { AAA: "One" }, days: plan.length + 1, bar: (_, day) => plan[day]?.price });
    const t = await unlimited({ data, config: { startCash: "5000" } });
    for (const { isBuy, quantity } of plan) {
      await t.file(isBuy ? "buy" : "sell", quantity, "AAA", { limitPrice: isBuy ? "150" : "1" });
      await t.step();
      expect(decimal(t.desk.state.read(book).cash).gte(0)).toBe(true);
    }
    const fills = await t.payloads(OrderFilled);
    const signed = (fill) => decimal(fill.quantity).times(fill.side === "buy" ? 1 : -1);
    const spent = sum(fills.map((fill) => signed(fill).times(fill.price).plus(fill.fee)));
    const { cash, positions, realised } = t.desk.state.read(book);
    expect(cash).toBe(decimal(5000).minus(spent).toString());
    expect(positions.AAA?.quantity ?? "0").toBe(sum(fills.map(signed)).toString());
    expect(
      sum([cash, positions.AAA?.cost ?? 0])
        .minus(5000)
        .toString(),
    ).toBe(realised);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
