import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decimal } from "@/server/trading/money";
import { limitPriceFor, worstCaseCost } from "@/server/trading/orders/terms";
import { matchOrder } from "./paper-fill";

const bar = (open, low, high, volume = null) => ({ open, low, high, close: open, volume });
const order = (side, limitPrice, quantity = "40") => ({ symbol: "AAA", side, limitPrice, quantity });

test.each([
  [
    "a buy at the open plus slippage",
    order("buy", "131"),
    bar(128.96, 128, 130),
    { price: "129.0245", quantity: "40", fee: "5.16" },
  ],
  [
    "a sale at the open less slippage",
    order("sell", "98"),
    bar(100, 99, 101),
    { price: "99.95", quantity: "40", fee: "4.00" },
  ],
  ["a buy at its limit after a gap up", order("buy", "102"), bar(105, 102, 106), { price: "102" }],
  ["a buy at its limit when only slippage is beyond it", order("buy", "102"), bar(102, 102, 103), { price: "102" }],
  ["a sale at its limit after a gap down", order("sell", "98"), bar(95, 94, 98), { price: "98" }],
  ["1% of the volume", order("buy", "102"), bar(100, 100, 100, 1599), { quantity: "15" }],
])("fills %s", (_, terms, day, fill) => {
  expect(matchOrder(terms, day).fill).toMatchObject(fill);
});

test.each([
  [order("buy", "102"), bar(105, 102.01, 106), "range"],
  [order("sell", "98"), bar(95, 94, 97.99), "range"],
  [order("buy", "102"), bar(100, 100, 100, 99), "volume"],
])("fills nothing out of reach", (terms, day, why) => {
  expect(matchOrder(terms, day)).toEqual({ fill: null, shortfall: expect.stringContaining(why) });
});

const price = fc.integer({ min: 1, max: 50_000_000 }).map((units) => units / 10_000);
const side = fc.constantFrom("buy", "sell");

test("a limit lies beyond the close, and never more than 2% from it", async () => {
  expect([limitPriceFor(79.0186, "buy"), limitPriceFor(79.0186, "sell")]).toEqual(["80.59", "77.44"]);
  const property = fc.property(price, side, (close, direction) => {
    const away = decimal(limitPriceFor(close, direction))
      .minus(close)
      .div(close)
      .times(direction === "buy" ? 1 : -1);
    expect(away.gt(0) && away.lte("0.02")).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("no fill is worse than what was reserved for it", async () => {
  const property = fc.property(
    price,
    price,
    side,
    fc.integer({ min: 1, max: 5000 }),
    (close, open, direction, quantity) => {
      const terms = order(direction, limitPriceFor(close, direction), String(quantity));
      const { fill } = matchOrder(terms, bar(open, Math.min(open, close), Math.max(open, close)));
      const cost = decimal(fill.price)
        .times(direction === "buy" ? quantity : -quantity)
        .plus(fill.fee);
      // The fee is rounded to a cent, so a sale a hair above its limit can pay one more.
      expect(cost.lte(worstCaseCost(terms).plus(direction === "buy" ? 0 : "0.01"))).toBe(true);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});
