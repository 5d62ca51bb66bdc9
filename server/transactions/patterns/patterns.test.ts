import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { Writer } from "@/server/orchestrator/writer";
import { MemoryDatabase } from "@/server/testing/memory-store";
import { toyAgent, toyEvent, toyRuntime } from "@/server/testing/runtime";
import { DecisionClosed, openDecisions, registrar } from "@/server/transactions/decisions";
import { composition } from "./composition";
import { runningPatterns, StepEnded, StepsBegun } from "./events";
import type { Pattern } from "./pattern";
import { conditional, keeping, mapped, parallel, sequence, step } from "./patterns";

const Go = toyEvent("toy.go");
const Late = toyEvent("toy.late");

const quick = (name: string, work: (n: number) => number, policy = {}) =>
  step({ name, agent: toyAgent(name), run: (n: number) => ({ output: work(n) }), ...policy });

const slow = (name: string, work: (n: number, signal: AbortSignal) => Promise<number>, policy = {}) =>
  step({
    name,
    agent: toyAgent(name),
    publishes: [Late],
    ask: async (n: number, { signal }) => ({ output: await work(n, signal), publish: [Late.draft({ n })] }),
    ...policy,
  });

const boom = () => {
  throw new Error("Boom");
};

async function bench(inner: Pattern<number, unknown>) {
  const finish = step({
    name: "finish",
    agent: toyAgent("finish"),
    publishes: [DecisionClosed],
    run: (output: unknown) => ({ output, publish: [DecisionClosed.draft({ result: "no-signal" })] }),
  });
  const agents = composition({
    name: "toy",
    conductor: toyAgent("conductor"),
    trigger: Go,
    input: ({ payload }) => payload.n,
    pattern: sequence([inner, finish]),
  });
  const { blueprint, outside } = toyRuntime([...agents, registrar(() => false)], {
    inputs: [Go],
    projections: [openDecisions, runningPatterns],
  });
  const memory = new MemoryDatabase("toy");
  const open = (stopping?: AbortSignal) =>
    Writer.restore("toy", blueprint, memory.store(), { now: () => 0, sleep, stopping });
  const commit = (writer: Writer) => writer.commit(() => ({}) as never);
  const start = (writer: Writer, n = 1) => writer.take({ publisher: outside, opens: "x", drafts: [Go.draft({ n })] });
  async function settle(writer: Writer) {
    do {
      await commit(writer);
      await writer.relayOutbox();
    } while (writer.hasMail);
    await commit(writer);
    const { events } = memory;
    return {
      events,
      output: events.filter(StepEnded.is).find(({ payload }) => payload.step === "finish")?.payload.output,
      closed: events.filter(DecisionClosed.is).map(({ payload }) => payload),
      running: writer.runtime.state.read(runningPatterns),
    };
  }
  return { open, commit, start, settle, memory };
}

async function run(pattern: Pattern<number, unknown>, n = 1) {
  const { open, start, settle } = await bench(pattern);
  const writer = await open();
  start(writer, n);
  return settle(writer);
}

describe("patterns", () => {
  it("hands each output on, and makes every event descend from the one before", async () => {
    const { output, events, running } = await run(sequence([quick("a", (n) => n + 1), quick("b", (n) => n * 10)]));
    expect(output).toBe(20);
    expect(events.slice(1).map(({ causedBy }) => causedBy)).toEqual(events.slice(0, -1).map(({ seq }) => [seq]));
    expect(running).toEqual({});
  });

  it("takes one side of a condition, and keeps an input for later steps", async () => {
    const signed = conditional(
      (n: number) => n > 0,
      quick("up", () => 1),
      quick("down", () => -1),
    );
    const pattern = sequence([
      mapped((n: number) => ({ n })),
      keeping("sign", sequence([mapped(({ n }) => n), signed])),
    ]);
    const { output, events } = await run(pattern, -5);
    expect(output).toEqual({ n: -5, sign: -1 });
    expect(events.some(({ source }) => source === "up")).toBe(false);
  });

  it("closes the decision as failed, with the cause, when a step throws", async () => {
    const { closed, running } = await run(quick("a", boom));
    expect(closed).toEqual([{ result: "agent-failed", reason: "Boom" }]);
    expect(running).toEqual({});
  });

  it("tries a whole sequence again, and then falls back", async () => {
    const onFailure = { retries: 1, fallback: () => 7 };
    const { output, events } = await run(sequence([quick("a", (n) => n), quick("b", boom)], { onFailure }));
    expect(events.filter(StepsBegun.is).flatMap(({ payload }) => payload.steps)).toEqual([
      "a",
      "b",
      "a#2",
      "b#2",
      "finish",
    ]);
    expect(output).toBe(7);
  });

  it("goes on without failed branches only as far as the policy allows", async () => {
    const branches = { a: quick("a", (n) => n), b: quick("b", boom), c: quick("c", boom) };
    const lenient = await run(parallel(branches, { needs: 1, only: () => ["a", "b"] }));
    expect(lenient.output).toEqual({ outputs: { a: 1 }, failures: { b: "Boom" } });
    expect((await run(parallel(branches))).closed).toEqual([{ result: "agent-failed", reason: "b: Boom; c: Boom" }]);
  });

  it("overlaps slow steps, and takes their answers in the log's order whichever comes first", async () => {
    const { promise: secondIsDone, resolve: release } = Promise.withResolvers<void>();
    const first = slow("first", () => secondIsDone.then(() => sleep(5, 1)));
    const second = slow("second", async () => {
      release();
      return 2;
    });
    const { output, events, closed } = await run(parallel({ first, second }));
    expect(output).toEqual({ outputs: { first: 1, second: 2 }, failures: {} });
    expect(events.filter(StepEnded.is).map(({ source }) => source)).toEqual(["first", "second", "finish"]);
    expect(closed).toEqual([{ result: "no-signal" }]);
  });

  it("fails a step that hangs, and records a late answer without counting it", async () => {
    const hung = slow("hung", () => new Promise(() => {}));
    const late = slow("late", (_, signal) => sleep(9_000, 0, { signal }).catch(() => 1));
    const { closed, events } = await run(parallel({ hung, late }, { timeoutMs: 20 }));
    expect(closed[0].reason).toBe("hung: It timed out after 0.02 s; late: It timed out after 0.02 s");
    expect(events.filter(Late.is).map(({ source }) => source)).toEqual(["late"]);
  });

  it("leaves slow work in the outbox when the desk stops, and finishes it after a restart", async () => {
    let calls = 0;
    const { open, commit, start, settle, memory } = await bench(
      slow("a", (n, signal) => (++calls === 1 ? sleep(9_000, 0, { signal }) : Promise.resolve(n))),
    );
    const stop = new AbortController();
    const writer = await open(stop.signal);
    start(writer, 4);
    await commit(writer);
    const relaying = writer.relayOutbox();
    stop.abort();
    await relaying;
    await commit(writer);
    expect([...memory.outbox.values()].map(({ attempts }) => attempts)).toEqual([[]]);
    expect(await settle(await open())).toMatchObject({ output: 4, closed: [{ result: "no-signal" }] });
  });
});
