import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Decimal, decimal } from "@/server/trading/money";
import { inLots, leastQuantity, limitPriceFor, misfit } from "./terms";

const COIN = { lot: "0.001", tick: "0.1", minQuantity: "0.002", minNotional: "5", band: "0.01" };

test("a size in lots at a limit in ticks always fits, and stays within the band", async () => {
  const figure = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const fits = fc.property(figure(20, 1e5), figure(0, 1e4), fc.constantFrom("buy", "sell"), (price, wanted, side) => {
    const limitPrice = limitPriceFor(price, side, COIN);
    const quantity = Decimal.max(leastQuantity(limitPrice, COIN), inLots(decimal(wanted), COIN)).toString();
    expect(misfit({ symbol: "X", side, quantity, limitPrice }, COIN)).toBeNull();
    expect(decimal(limitPrice).div(price).minus(1).abs().lte(COIN.band)).toBe(true);
  });
  await fc.assert(fits, { seed: 1 });
});

test.each([
  ["0.0105", "1000", "X trades in multiples of 0.001."],
  ["0.01", "1000.05", "X is priced in steps of 0.1."],
  ["0.004", "1000", "At this price, the least order in X is 0.005."],
])("%s at %s is refused", (quantity, limitPrice, reason) => {
  expect(misfit({ symbol: "X", side: "buy", quantity, limitPrice }, COIN)).toBe(reason);
});
