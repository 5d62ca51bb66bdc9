import { expect, test } from "vitest";
import { Scored } from "@/server/agents/council/events";
import { variantOf } from "@/server/agents/council/scorers/variant-book";
import { openRequests } from "@/server/governance/approvals/requests";
import { FIRST_EXPERIMENT, firstDeskConfig } from "@/server/orchestrator/first-desk";
import { stepUntil } from "@/server/testing/autonomy/desks";
import { councilPolicy, testDesk } from "@/server/testing/desk";
import { experimentWith } from "@/server/testing/learning/studies";
import { OrderStored } from "@/server/trading/orders/events";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { ExperimentMoved, ExperimentScored } from "./events";
import { experiments } from "./experiments";
import { newTrial, winnerOf } from "./trial";

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

test("with no edge a variant hardly ever wins, and with one the right variant does", () => {
  const small = { symbols: 8, days: 600 };
  expect(seeds(40).filter((seed) => experimentWith(seed, small)).length).toBeLessThanOrEqual(2);
  expect(seeds(3).map((seed) => experimentWith(seed, { ...small, edge: 2 }))).toEqual([
    "first-only",
    "first-only",
    "first-only",
  ]);
});

test("abandoning a variant does not lower the bar for the others", () => {
  const trialAt = (wealth) => {
    const trial = newTrial("bull", { id: "standard" }, [{ id: "a" }, { id: "b" }], 0.05);
    for (const test of [trial.arms[1].overControl, trial.arms[1].overBaseRate])
      for (const stream of test.streams) stream.wealth = wealth;
    return trial;
  };
  expect([winnerOf(trialAt(39), ["b"]), winnerOf(trialAt(40), ["b"])?.id, winnerOf(trialAt(40), ["a"])]).toEqual([
    undefined,
    "a",
    undefined,
  ]);
});

const data = simulateMarket({
  symbols: 10,
  start: "2015-01-01",
  days: 700,
  seed: 2,
  edge: 1.5,
  signals: ["sentiment"],
});
const newsOnly = { id: "news-only", weights: { fundamental: 0, technical: 0, macro: 0, earnings: 0 } };
const council = () =>
  testDesk({
    council: true,
    data,
    policy: councilPolicy(),
    config: { standIn: { escalations: "approve", until: null } },
  });
const order = (t, act) => t.send({ do: "experiment", order: act, by: "operator" });
const start = (t, variants = [newsOnly, { id: "steep", slope: 6 }]) =>
  order(t, { act: "start", scorer: "bull", variants, alpha: 0.05 });

test("a winner changes nothing until two people approve it, and one can roll it back", async () => {
  const t = await council();
  const { first: experiment } = await start(t);
  const request = () => openRequests(t.desk.state).find(({ detail }) => detail?.for === "adoption");
  expect(await stepUntil(t, request)).toBeGreaterThan(20);
  const variantUsed = async () => {
    await t.step();
    return t.memory.events.findLast((event) => Scored.is(event) && event.source === "bull").payload.variant?.id;
  };
  const { ref } = request();
  const approve = (by) => t.send({ do: "answer", request: ref.seq, shown: ref.hash, by, choice: "approve" });

  await approve("operator");
  expect(await variantUsed()).toBeUndefined();
  expect(await order(t, { act: "roll-back", experiment })).toMatchObject({ ok: false, code: "conflict" });
  await t.restart();
  await approve("compliance");
  expect(await variantUsed()).toBe("news-only");

  await order(t, { act: "roll-back", experiment });
  expect([await variantUsed(), variantOf("bull", t.desk.state)]).toEqual([undefined, undefined]);
  expect((await t.payloads(ExperimentMoved)).map(({ state }) => state)).toEqual(["won", "adopted", "rolled-back"]);
});

test("variants in shadow change no order", async () => {
  const ordersWith = async (prepare) => {
    const t = await council();
    await prepare(t);
    await t.step(40);
    return (await t.payloads(OrderStored)).map(({ symbol, quantity, date }) => [symbol, quantity, date]);
  };
  const plain = await ordersWith(() => {});
  expect(plain.length).toBeGreaterThan(0);
  expect(await ordersWith(start)).toEqual(plain);
});

test("a scorer is in one experiment at a time, which ends with its last variant", async () => {
  const t = await council();
  expect(await start(t, [{ id: "standard", slope: 1 }])).toMatchObject({ ok: false, code: "invalid" });
  expect(await start(t, [])).toMatchObject({ ok: false, code: "invalid" });
  const { first: experiment } = await start(t);
  expect(await start(t)).toMatchObject({ ok: false, code: "conflict" });
  for (const variant of ["steep", "news-only"]) await order(t, { act: "abandon", experiment, variant });
  expect((await t.payloads(ExperimentMoved)).map(({ state }) => state)).toEqual(["running", "abandoned"]);
  expect(await start(t)).toMatchObject({ ok: true });
});

test("the first run has an experiment in progress", async () => {
  const config = firstDeskConfig();
  const t = await testDesk({
    data: simulateMarket({ ...config.feed, days: 800 }),
    config,
    council: true,
    policy: councilPolicy(),
  });
  await t.send(FIRST_EXPERIMENT);
  await stepUntil(t, () => t.desk.nextDay > config.standIn.until);
  expect(t.desk.state.read(experiments).open).toMatchObject([{ state: "running" }]);
  expect((await t.payloads(ExperimentScored)).at(-1).forecasts).toBeGreaterThan(2500);
});
