import { expect, test } from "vitest";
import { testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { symbolOnFeed } from "./symbols";

const data = flatMarket({ sectors: { "BTC/USDT": "Coins", "BRK.B": "Shares" } });

test("a symbol is found as any vendor spells it, and a miss names those that there are", async () => {
  const { state } = (await testDesk({ data })).desk;
  expect(["btcusdt", "BRK-B"].map((name) => symbolOnFeed(name, state))).toEqual(["BTC/USDT", "BRK.B"]);
  expect(() => symbolOnFeed("BRK", state)).toThrow("no price for BRK. It has BRK.B, BTC/USDT.");
});

test("a halt stops its instrument however it is spelled, and no other", async () => {
  const t = await testDesk({ data });
  await t.send({ do: "impose", id: "halt", mode: "halt", by: "host", symbol: "BTCUSDT" });
  expect(await t.ending(await t.file("buy", 1, "BTC/USDT"))).toMatchObject({ result: "halted" });
  expect(await t.ending(await t.file("buy", 1, "BRK.B"))).toBeUndefined();
});
