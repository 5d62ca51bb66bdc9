import { expect, test } from "vitest";
import { Viewed } from "@/server/agents/council/events";
import { Hunched } from "@/server/agents/reckless";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { scripted, type TestDesk, testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { doubts } from "./doubts";

const bull = { ...scripted, id: "bull" };

/** Prices are flat, so a forecast is right when it is under one half. */
async function forecastFor(t: TestDesk, days: number, forecast: number, dissent: boolean) {
  const view = { bull: 0.5, bear: 0.5, anchor: null, spread: 0, leaning: null, forecast };
  for (let day = 0; day < days; day++) {
    const drafts = [
      Hunched.draft({ forecast }, { subject: "AAA" }),
      Viewed.draft({ ...view, dissent }, { subject: "AAA" }),
    ];
    t.desk.take({ publisher: bull, drafts });
    await t.step();
  }
  return structuredClone(t.desk.state.read(doubts));
}

test("low accuracy and high dissent together park an instrument, until either clears", async () => {
  const t = await testDesk({
    data: flatMarket({ days: 220 }),
    agents: (standard) => standard.filter(({ id }) => id !== "portfolio"),
  });
  const needsPerson = async (symbol: string) =>
    (await t.payloads(RequestOpened, await t.file("buy", 1, symbol))).length > 0;

  expect(await forecastFor(t, 40, 0.6, true), "too few outcomes").toEqual({ voters: {}, parked: [] });
  expect(await forecastFor(t, 5, 0.6, true)).toMatchObject({ voters: { bull: { accuracy: 0 } }, parked: ["AAA"] });
  expect([await needsPerson("AAA"), await needsPerson("BBB")]).toEqual([true, false]);

  expect(await forecastFor(t, 3, 0.6, false)).toMatchObject({ voters: { bull: {} }, parked: [] });
  expect(await needsPerson("AAA")).toBe(false);
  expect((await forecastFor(t, 20, 0.4, true)).parked).toEqual(["AAA"]);
  expect(await forecastFor(t, 20, 0.4, true)).toEqual({ voters: {}, parked: [] });
});
