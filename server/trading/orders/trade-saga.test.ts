import { describe, expect, test } from "vitest";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { DeadLettered } from "@/server/mesh/events";
import { testDesk } from "@/server/testing/desk";
import { flatMarket } from "@/server/testing/market";
import { typesOf } from "@/server/testing/runtime";
import { Recomputed } from "@/server/trading/portfolio/book";
import { IncidentRaised } from "@/server/transactions/incidents";
import { LessonLearned, LessonRetracted } from "@/server/transactions/memory";
import { SagaEnded } from "@/server/transactions/saga/events";
import { ExposureReleased, NotExecuted, OrderFilled } from "./events";

/** Counts the calls to `place`, and lets a test change what the broker says. */
async function deskWith(change = () => ({}), options = {}) {
  const placed = [];
  const broker = (paper) => {
    const changed = { ...paper, ...change(paper) };
    return { ...changed, place: (order) => placed.push(order.clientId) && changed.place(order) };
  };
  return Object.assign(await testDesk({ broker, ...options }), { placed });
}

const buy = (t) => t.file("buy", 10, "AAA", { limitPrice: "102" });
const orderEvents = async (t, decision) =>
  typesOf(await t.events(decision)).filter((type) => type.startsWith("order."));

test("an order is approved, sized, stored, accepted and filled", async () => {
  const t = await deskWith();
  const decision = await buy(t);
  await t.step();
  expect(await orderEvents(t, decision)).toEqual(
    ["reserved", "approved", "size-committed", "stored", "accepted", "filled", "ended"].map((step) => `order.${step}`),
  );
  expect(await t.payloads(SagaEnded)).toMatchObject([
    { name: "route", end: "completed" },
    { name: "trade", end: "completed" },
  ]);
  expect([await t.ending(decision), t.placed]).toEqual([{ result: "filled" }, [`test.${decision}`]]);
});

test("nothing is sent before the order is committed", async () => {
  const t = await deskWith();
  t.take("buy", 10);
  await t.restart();
  await t.step();
  expect([t.placed, t.desk.summary().orders]).toEqual([[], []]);
});

test("a rejection reverses the size, records why, recomputes the portfolio and retracts the lesson", async () => {
  const t = await deskWith(undefined, { config: { faults: { reject: 1 } } });
  const decision = await buy(t);
  const reason = "The paper broker is set to reject orders";
  expect(await t.payloads(ExposureReleased)).toEqual([{ order: decision, quantity: "10", reason }]);
  expect(await t.payloads(NotExecuted)).toEqual([{ order: decision, reason }]);
  expect(await t.payloads(Recomputed)).toEqual([{ nav: "100000.00", freeCash: "100000.00", exposure: "0.00" }]);
  expect(await t.payloads(LessonLearned)).toHaveLength(1);
  expect(await t.payloads(LessonRetracted)).toEqual(await t.payloads(LessonLearned));
  expect(await t.ending(decision)).toEqual({ result: "rejected-by-broker", reason });
  expect(t.desk.summary()).toMatchObject({ orders: [], memory: { learned: {} } });
  expect(typesOf(await t.events(decision))).toContain("saga.reversal-answered");
});

test("a partial fill stands, and only the rest is released", async () => {
  const t = await deskWith(undefined, { data: flatMarket({ bar: () => ({ volume: 400 }) }) });
  const decision = await buy(t);
  await t.step();
  expect(await t.payloads(ExposureReleased)).toMatchObject([{ quantity: "6" }]);
  expect([await t.payloads(NotExecuted), await t.payloads(LessonRetracted)]).toEqual([[], []]);
  expect((await t.ending(decision)).result).toBe("partly-filled");
  expect(t.desk.summary()).toMatchObject({ positions: [{ quantity: "4" }], freeCash: t.desk.summary().cash });
});

describe("a silent broker", () => {
  test("leaves the order unknown and reserved, never sent again, and looked up until it answers", async () => {
    let isDown = true;
    const t = await deskWith((paper) => ({
      place: (order) => paper.place(order).then(() => []),
      lookup: async (id) => (isDown ? [] : paper.lookup(id)),
      reports: async () => [],
    }));
    const decision = await buy(t);
    await t.restart();
    await t.step(4);
    expect(t.desk.summary()).toMatchObject({ orders: [{ state: "unknown" }], freeCash: "98978.98" });
    expect(await t.payloads(IncidentRaised)).toHaveLength(1);

    isDown = false;
    await t.step();
    expect([(await t.ending(decision)).result, t.placed.length]).toEqual(["filled", 1]);
  });

  test("that never got the order frees it only once its day has passed", async () => {
    const t = await deskWith(() => ({ place: async () => [] }));
    const decision = await buy(t);
    expect(t.desk.summary().orders).toMatchObject([{ state: "unknown", reserved: "10" }]);
    await t.step();
    expect([await t.ending(decision), t.placed.length]).toEqual([
      { result: "expired", reason: "The order never reached the broker" },
      1,
    ]);
  });

  test("that reports a fill only after a split has it booked in today's shares", async () => {
    let isDown = true;
    const data = flatMarket({ bar: (_, day) => (day < 62 ? 100 : 50) });
    data.actions = [{ date: data.bars[62 * 2].date, symbol: "AAA", type: "split", value: 2 }];
    const t = await deskWith(
      (paper) => ({ lookup: async (id) => (isDown ? [] : paper.lookup(id)), reports: async () => [] }),
      { data },
    );
    await buy(t);
    await t.step();
    isDown = false;
    await t.step();
    expect(t.desk.summary()).toMatchObject({ positions: [{ quantity: "20", value: "1000.00" }], nav: "99998.50" });
  });
});

test("a fill that comes twice, and before its acknowledgement, is booked once", async () => {
  const t = await deskWith(undefined, { config: { faults: { delay: 1, repeat: 1 } } });
  const decision = await buy(t);
  await t.step();
  expect(await orderEvents(t, decision)).not.toContain("order.accepted");
  expect([(await t.payloads(OrderFilled)).length, await t.payloads(IncidentRaised)]).toEqual([1, []]);
  expect(t.desk.summary().positions).toMatchObject([{ quantity: "10" }]);
});

describe("the outbox", () => {
  test("delivers again after a restart what was not acknowledged, under the same client id", async () => {
    const t = await deskWith();
    const decision = t.take("buy", 10);
    await t.desk.settle();
    await t.restart();
    await t.settle();
    await t.step();
    expect([t.placed, t.memory.paperOrders.size]).toEqual([[`test.${decision}`, `test.${decision}`], 1]);
    expect(await t.payloads(OrderFilled)).toHaveLength(1);
  });

  test("backs off, then keeps a dead letter with every attempt, and sending it again does not send the order", async () => {
    const t = await deskWith(() => ({ place: () => Promise.reject(new Error("refused")) }));
    await buy(t);
    const [letter] = (await t.events()).filter(DeadLettered.is);
    const { attempts } = letter.payload;
    expect(attempts.map(({ at, error }) => [at - attempts[0].at, error])).toEqual([
      [0, "refused"],
      [200, "refused"],
      [1000, "refused"],
    ]);
    expect(t.desk.summary().orders).toMatchObject([{ state: "unknown" }]);

    expect(await t.send({ do: "resend", letter: letter.seq, by: "person" })).toMatchObject({ ok: true });
    expect(await t.send({ do: "resend", letter: letter.seq, by: "person" })).toMatchObject({
      ok: false,
      code: "conflict",
    });
    expect(t.placed).toHaveLength(3);
  });
});

test("a fill beyond its limit is booked and goes to a person with the figures", async () => {
  const overcharge = (report) => ({ ...report, fills: report.fills.map((fill) => ({ ...fill, price: "103" })) });
  const t = await deskWith((paper) => ({ reports: async () => (await paper.reports()).map(overcharge) }));
  const decision = await buy(t);
  await t.step(2);
  const [request] = (await t.events(decision)).filter(RequestOpened.is);
  expect(request.payload).toMatchObject({
    topic: "saga",
    expiresAt: null,
    detail: { brief: { limitPrice: "102", worstFill: "103" } },
  });
  expect(await t.ending(decision)).toBeUndefined();

  await t.send({ do: "answer", request: request.seq, shown: request.hash, by: "person", choice: "approve" });
  expect((await t.ending(decision)).result).toBe("filled");
});
