import { describe, expect, test } from "vitest";
import { defineProjection } from "@/server/mesh/projection";
import { toyAgent, toyEvent, toyRuntime } from "@/server/testing/runtime";
import { IncidentRaised } from "@/server/transactions/incidents";
import { GlobalsSet, LessonLearned, proceduralMemory, recall } from "@/server/transactions/memory";
import { ApprovalRequest, RequestClosed } from "@/server/transactions/outcomes";
import { on } from "@/server/workspace/agent";
import { coordinator } from "./coordinator";
import { startSaga } from "./definition";
import { ReversalAnswered, SagaEnded, SagaStarted, SagaStepped } from "./events";
import { runningSagas } from "./state";

const Did = toyEvent("did");
const Undid = toyEvent("undid");
const Tried = toyEvent("tried");
const Verdict = toyEvent("verdict");
const [DONE, FAILED, UNSURE] = [1, 2, 3];
const verdicts = defineProjection(
  "verdicts",
  () => ({}),
  (on) => [on(Verdict, (all, { subject, payload }) => Object.assign(all, { [subject]: payload.n }))],
);

const undo = (n) => () => [Undid.draft({ n })];
const simple = (n, compensation = { kind: "inverse", undo: undo(n) }) => ({
  name: `step ${n}`,
  run: () => [Did.draft({ n })],
  compensation,
});
/** Waits for the test's verdict. */
const waiting = (n, compensation) => ({
  ...simple(n, compensation),
  progress: ({ state, data }) => ({
    is: ["waiting", "done", "failed", "unsure"][state.read(verdicts)[data] ?? 0],
    reason: "because",
  }),
});
const saga = (steps, name = "main") => ({
  name,
  steps,
  wakesOn: [Verdict],
  publishes: [Did, Undid, Tried, LessonLearned],
});

function run(definition, agents = []) {
  const inputs = [SagaStarted, Verdict, RequestClosed, GlobalsSet, LessonLearned];
  const { take, runtime } = toyRuntime(
    [coordinator([definition]), ...agents].map((agent) => ({ ...agent, space: "risk" })),
    {
      inputs,
      projections: [runningSagas, proceduralMemory, verdicts],
    },
  );
  const log = [];
  const roots = {};
  const tell = (draft, subject = "A") => log.push(...take(draft, { causedBy: [roots[subject]] }));
  const start = (subject = "A") => {
    const events = take(startSaga("main", subject), { opens: subject });
    roots[subject] = events[0];
    log.push(...events);
  };
  start();
  return {
    start,
    take,
    state: runtime.state,
    verdict: (n, subject) => tell(Verdict.draft({ n }), subject),
    answer: (state) => tell(RequestClosed.draft({ request: 1, topic: "saga", state, by: ["person"] })),
    payloads: (type) => log.filter(type.is).map(({ payload }) => payload),
    acts: () =>
      log
        .filter(({ domain, type }) => domain === "toy" && type !== "verdict")
        .map(({ type, payload }) => `${type} ${payload.n}`),
    ends: () => log.filter(SagaEnded.is).map(({ payload }) => `${payload.name} ${payload.end}`),
  };
}

test("a saga runs its steps in order and waits where it must", () => {
  const s = run(saga([simple(1), waiting(2), simple(3)]));
  expect([s.acts(), s.ends()]).toEqual([["did 1", "did 2"], []]);
  s.verdict(DONE);
  s.verdict(DONE);
  expect([s.acts(), s.ends()]).toEqual([["did 1", "did 2", "did 3"], ["main completed"]]);
  expect(s.state.read(runningSagas)).toEqual({});
});

test("inverse events undo the completed steps in reverse, and not the one that failed", () => {
  const s = run(saga([simple(1), simple(2), waiting(3)]));
  s.verdict(FAILED);
  expect(s.acts().slice(3)).toEqual(["undid 2", "undid 1"]);
  expect(s.payloads(SagaEnded)).toMatchObject([{ end: "compensated", reason: "because" }]);
});

const fail = () => {
  throw new Error("boom");
};

test("a step that throws is a failed step", () => {
  const s = run(saga([simple(1), { ...simple(2), run: fail }]));
  expect([s.acts(), s.payloads(SagaEnded)]).toMatchObject([
    ["did 1", "undid 1"],
    [{ end: "compensated", reason: "boom" }],
  ]);
});

test("a failed compensation is an incident, and nothing more is undone", () => {
  const s = run(saga([simple(1), simple(2, { kind: "inverse", undo: fail }), waiting(3)]));
  s.verdict(FAILED);
  expect([s.acts().slice(3), s.ends()]).toEqual([[], ["main incident"]]);
  expect(s.payloads(IncidentRaised)[0].detail).toContain("step 2: boom");
});

describe("a confirmed reversal", () => {
  const steps = [simple(1, { kind: "confirmed", confirmer: "second", undo: undo(1) }), waiting(2)];
  const answering = (id, answer) =>
    toyAgent(id, {
      publishes: [ReversalAnswered],
      subscriptions: [on(SagaStepped, answer, { where: ({ payload }) => payload.state === "confirming" })],
    });
  const says =
    (confirmed) =>
    ({ payload }) =>
      ReversalAnswered.draft({ saga: payload.saga, confirmed, reason: "so" });

  test.each([
    ["is made once the second agent agrees", answering("second", says(true)), ["undid 1"], "compensated"],
    ["is an incident if it refuses", answering("second", says(false)), [], "incident"],
    ["is an incident if it fails", answering("second", fail), [], "incident"],
    ["cannot be confirmed by another agent", answering("third", says(true)), [], "incident"],
  ])("%s", (_, agent, undone, end) => {
    const s = run(saga(steps), [agent]);
    s.verdict(FAILED);
    expect([s.acts().slice(2), s.ends()]).toEqual([undone, [`main ${end}`]]);
  });
});

test.each([
  [true, ["undid 2", "did 3"], "partial"],
  [false, ["undid 1"], "compensated"],
])("partial compensation keeps what stands (%s)", (stands, acts, end) => {
  const s = run(saga([simple(1), waiting(2, { kind: "partial", stands: () => stands, undoRest: undo(2) }), simple(3)]));
  s.verdict(FAILED);
  expect([s.acts().slice(2), s.ends()]).toEqual([acts, [`main ${end}`]]);
});

test("forward recovery presses on while unsure, tells people once, and undoes nothing", () => {
  const s = run(
    saga([simple(1), waiting(2, { kind: "forward", patience: 2, recover: () => [Tried.draft({ n: 2 })] })]),
  );
  for (const verdict of [UNSURE, UNSURE, UNSURE, DONE]) s.verdict(verdict);
  expect([s.acts().slice(2), s.ends()]).toEqual([["tried 2", "tried 2", "tried 2"], ["main completed"]]);
  expect(s.payloads(IncidentRaised)).toHaveLength(1);
});

test.each([
  ["approved", [], "completed"],
  ["rejected", ["undid 1"], "compensated"],
])("an escalation gives a person the context and waits: %s", (answer, undone, end) => {
  const s = run(saga([simple(1), waiting(2, { kind: "escalate", brief: ({ data }) => ({ about: data }) })]));
  s.verdict(FAILED);
  expect(s.payloads(ApprovalRequest)).toMatchObject([
    { topic: "saga", detail: { step: "step 2", reason: "because", brief: { about: "A" } } },
  ]);
  expect(s.ends()).toEqual([]);
  s.answer(answer);
  expect([s.acts().slice(2), s.ends()]).toEqual([undone, [`main ${end}`]]);
});

const nested = (steps) => ({
  name: "nested",
  saga: saga(steps, "child"),
  compensation: { kind: "inverse", undo: undo(9) },
});

test("a nested saga rolls itself back, and then its parent", () => {
  const s = run(saga([simple(1), nested([simple(2), waiting(3)])]));
  s.verdict(FAILED);
  expect([s.acts().slice(3), s.ends()]).toEqual([
    ["undid 2", "undid 1"],
    ["child compensated", "main compensated"],
  ]);
});

describe("procedural memory", () => {
  const agent = { id: "trader", space: "portfolio" };
  const setting = { key: "size", initial: 0.5, min: 0, max: 1 };
  const lesson = (saga, change, scope = "workspace") =>
    LessonLearned.draft({
      saga,
      change,
      scope,
      owner: scope === "agent" ? "trader" : "portfolio",
      key: "size",
      reason: "",
    });
  const learning = { ...simple(1), run: ({ saga, data }) => [lesson(saga, data === "A" ? 0.1 : 0.05)] };

  test("from 0.50, with +0.10 from A and +0.05 from B, rolling back A leaves 0.55", () => {
    const s = run(saga([learning, waiting(2)]));
    s.start("B");
    expect(recall(s.state, agent, setting).value).toBe(0.65);
    s.verdict(FAILED, "A");
    s.verdict(DONE, "B");
    expect(recall(s.state, agent, setting)).toEqual({ value: 0.55, scope: "workspace" });
    expect(s.state.read(proceduralMemory).provisional).toEqual({});
  });

  test("a parent's rollback reaches the lessons of a child that had completed", () => {
    const s = run(saga([nested([learning]), waiting(2)]));
    expect(recall(s.state, agent, setting).value).toBe(0.6);
    s.verdict(FAILED);
    expect([s.acts().at(-1), recall(s.state, agent, setting)]).toEqual(["undid 9", { value: 0.5, scope: "default" }]);
  });

  test("the wider scope overrides the narrower", () => {
    const s = run(saga([]));
    const after = (draft) => s.take(draft) && recall(s.state, agent, setting);
    expect(after(lesson(0, 0.1, "agent"))).toEqual({ value: 0.6, scope: "agent" });
    expect(after(lesson(0, -0.2))).toEqual({ value: 0.3, scope: "workspace" });
    expect(after(GlobalsSet.draft({ values: { size: 0.9 } }))).toEqual({ value: 0.9, scope: "global" });
  });
});
