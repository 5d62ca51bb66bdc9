import { describe, expect, test } from "vitest";
import { EventRefused } from "@/server/mesh/admission";
import { defineProjection } from "@/server/mesh/projection";
import { toyAgent, toyEvent, toyRuntime, typesOf } from "@/server/testing/runtime";
import { afterCommit, on, onAll } from "@/server/workspace/agent";
import { Runtime } from "./runtime";

const Ping = toyEvent("ping");
const Pong = toyEvent("pong");
const ping = (options) => Ping.draft({ n: 1 }, options);
const echo = (id, from = Ping, to = Pong, parts = {}) =>
  toyAgent(id, {
    publishes: [to],
    subscriptions: [on(from, ({ payload }) => to.draft(payload), { hypothetical: true })],
    ...parts,
  });

test("an agent that gathers gets a round's events at once, and they are all its parents", () => {
  const Sum = toyEvent("sum");
  const adder = toyAgent("adder", {
    publishes: [Sum],
    subscriptions: [onAll(Pong, (all) => Sum.draft({ n: all.length }))],
  });
  const events = toyRuntime([echo("a"), echo("b"), echo("c"), adder], { inputs: [Ping] }).take(ping(), { opens: "S" });
  expect(events.at(-1)).toMatchObject({
    type: "sum",
    payload: { n: 3 },
    causedBy: [2, 3, 4],
    decision: 1,
    subject: "S",
  });
});

describe("classification", () => {
  test("an event does not reach a lower clearance, and its descendants inherit it", () => {
    const { take } = toyRuntime([echo("junior", Ping, Pong, { clearance: "internal" }), echo("senior")], {
      inputs: [Ping],
    });
    const events = take(ping({ classification: "confidential" }));
    expect(events.slice(1)).toMatchObject([{ source: "senior", classification: "confidential" }]);
  });

  test("naming no parents sheds neither it nor the hypothetical flag", () => {
    const launder = on(Ping, () => Pong.draft({ n: 1 }, { causedBy: [] }), { hypothetical: true });
    const { take } = toyRuntime([toyAgent("leak", { publishes: [Pong], subscriptions: [launder] })], {
      inputs: [Ping],
    });
    expect(take(ping({ classification: "restricted", hypothetical: true }))[1]).toMatchObject({
      classification: "restricted",
      hypothetical: true,
    });
  });
});

test("a hypothetical event and its descendants change no state and never leave the process", () => {
  const seen = defineProjection(
    "seen",
    () => [],
    (on) => [on("*", (all, { type }) => all.push(type))],
  );
  const remote = afterCommit(Pong, async () => []);
  remote.filter.hypothetical = true;
  const unaware = toyAgent("unaware", { publishes: [Pong], subscriptions: [on(Ping, () => Pong.draft({ n: 0 }))] });
  const agents = [echo("a"), unaware, toyAgent("remote", { subscriptions: [remote] })];
  const { runtime, outside } = toyRuntime(agents, { inputs: [Ping], projections: [seen] });

  const turn = runtime.take({ publisher: outside, drafts: [ping({ hypothetical: true })] });
  expect(turn.records.map(({ event }) => [event.source, event.hypothetical])).toEqual([
    ["outside", true],
    ["a", true],
  ]);
  expect([turn.deliveries, runtime.state.read(seen)]).toEqual([[], []]);
  expect(runtime.take({ publisher: outside, drafts: [ping()] }).deliveries).toHaveLength(2);
});

describe("deduplication", () => {
  const Story = toyEvent("story", { identity: ({ n }) => String(n) });
  const Order = toyEvent("order", { identity: ({ n }) => String(n), once: true });
  const both = [Story.draft({ n: 1 }), Order.draft({ n: 1 })];
  const start = () => toyRuntime([], { inputs: [Story, Order, Ping], limits: { dedupeWindowMs: 1000 } });

  test("holds within the window, and for good where a key never expires", () => {
    const { take, runtime } = start();
    expect(typesOf(take([...both, ...both], { time: 0 }))).toEqual(["story", "order"]);
    expect(take(both, { time: 999 })).toEqual([]);
    expect(typesOf(take(both, { time: 1000 }))).toEqual(["story"]);
    expect(typesOf(take(both, { time: 1e12 }))).toEqual(["story"]);
    expect(runtime.counts.duplicates).toBe(6);
  });

  test("survives a restart", () => {
    const { take, blueprint, outside } = start();
    const restarted = new Runtime("toy", blueprint, () => 0);
    for (const event of take(both)) restarted.replay(event);
    expect(restarted.take({ publisher: outside, drafts: both }).records).toEqual([]);
  });

  test("in strict mode raises a typed error and publishes nothing", () => {
    const { take, runtime } = start();
    take(both);
    const fresh = Story.draft({ n: 2 });
    for (const drafts of [
      [ping(), both[1]],
      [fresh, fresh],
    ]) {
      expect(() => take(drafts, { strict: true })).toThrow(
        expect.objectContaining({ name: "EventRefused", reason: "duplicate" }),
      );
    }
    expect(runtime.saved.seq).toBe(2);
  });
});

describe("limits", () => {
  test("a publisher over its rate is dropped until the next minute, but an urgent event is not", () => {
    const Fill = toyEvent("fill", { urgent: true });
    const { take } = toyRuntime([], { inputs: [Ping, Fill], limits: { ratePerMinute: 2 } });
    take([ping(), ping()]);
    expect(take(ping())).toMatchObject([{ type: "mesh.dropped", payload: { agent: "outside", reason: "rate" } }]);
    expect(() => take(ping(), { strict: true })).toThrow(EventRefused);
    expect(typesOf(take(Fill.draft({ n: 1 })))).toEqual(["fill"]);
    expect(typesOf(take(ping(), { time: 60_000 }))).toEqual(["ping"]);
  });

  test("two agents that trigger each other stop at the depth limit", () => {
    const events = toyRuntime([echo("a"), echo("b", Pong, Ping)], { inputs: [Ping], limits: { maxDepth: 10 } }).take(
      ping(),
    );
    expect(events).toHaveLength(12);
    expect(events.at(-1).payload).toMatchObject({ reason: "depth" });
  });

  test.each([
    ["plain", {}, {}],
    ["urgent", { urgent: true }, {}],
    ["exempt from the rate limit", {}, { ratePerMinute: Number.POSITIVE_INFINITY }],
  ])("agents whose answers multiply stop at their budget: %s", (_, spec, parts) => {
    const Spark = toyEvent("spark", spec);
    const doubling = (id) =>
      toyAgent(id, { ...parts, publishes: [Spark], subscriptions: [on(Spark, () => Spark.draft({ n: 1 }))] });
    const events = toyRuntime([doubling("a"), doubling("b")], { inputs: [Spark], limits: { eventBudget: 50 } }).take(
      Spark.draft({ n: 1 }),
    );
    expect(events.filter(Spark.is)).toHaveLength(101);
    expect(events.filter(({ type }) => type === "mesh.dropped").map(({ payload }) => payload.reason)).toEqual([
      "budget",
      "budget",
    ]);
  });
});

describe("a failing agent", () => {
  const fail = () => {
    throw new Error("boom");
  };

  test.each([
    ["throws", on(Ping, fail), "boom"],
    ["throws in its filter", on(Ping, () => Pong.draft({ n: 1 }), { where: fail }), "boom"],
    [
      "publishes a type that it did not declare",
      on(Ping, () => [Pong.draft({ n: 1 }), ping()]),
      "may not publish ping",
    ],
    ["publishes a bad payload", on(Ping, () => [Pong.draft({ n: 1 }), Pong.draft({ n: "one" })]), "Invalid pong"],
  ])("that %s leaves a dead letter with three attempts, and the others go on", (_, subscription, error) => {
    const faulty = toyAgent("faulty", { publishes: [Pong], subscriptions: [subscription] });
    const events = toyRuntime([faulty, echo("sound")], { inputs: [Ping] }).take(ping());
    const attempt = { error: expect.stringContaining(error) };
    expect(events.slice(1)).toMatchObject([
      {
        type: "mesh.dead-lettered",
        causedBy: [1],
        payload: { agent: "faulty", attempts: [attempt, attempt, attempt] },
      },
      { type: "pong", source: "sound" },
    ]);
  });

  test("that recovers on its second attempt publishes once", () => {
    let calls = 0;
    const flaky = toyAgent("flaky", {
      publishes: [Pong],
      subscriptions: [on(Ping, () => (++calls < 2 ? fail() : Pong.draft({ n: calls })))],
    });
    expect(typesOf(toyRuntime([flaky], { inputs: [Ping] }).take(ping()))).toEqual(["ping", "pong"]);
  });
});
