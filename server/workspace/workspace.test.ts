import { expect, test } from "vitest";
import { toyAgent, toyEvent, toyRuntime, typesOf } from "@/server/testing/runtime";
import { on } from "./agent";

const Note = toyEvent("note", { posted: true });
const Reply = toyEvent("reply", { domain: "other" });
const reader = toyAgent("reader", {
  space: "research",
  clearance: "internal",
  publishes: [Reply],
  subscriptions: [on(Note, () => Reply.draft({ n: 1 }))],
});

function spaces(egress, ingress) {
  const contracts = { risk: { ceiling: 3, ingress: [], egress }, research: { ceiling: 3, ingress, egress: [] } };
  const toy = toyRuntime([reader], { inputs: [Note], contracts });
  return { ...toy, entries: (agent = reader) => toy.runtime.contextFor(agent).board.entries(Note, "S") };
}

test("an event crosses when both contracts allow it", () => {
  const { take, entries } = spaces(["toy"], ["toy"]);
  expect(typesOf(take(Note.draft({ n: 1 }), { opens: "S" }))).toEqual(["note", "reply"]);
  expect(entries()).toHaveLength(1);
});

test.each([
  ["egress", [], ["toy"]],
  ["ingress", ["toy"], []],
])("a crossing that %s refuses is recorded, and reaches neither agent nor blackboard", (barrier, egress, ingress) => {
  const { take, entries } = spaces(egress, ingress);
  expect(take(Note.draft({ n: 1 }), { opens: "S" }).slice(1)).toMatchObject([
    {
      type: "workspace.crossing-refused",
      causedBy: [1],
      payload: { agent: "reader", from: "risk", to: "research", barrier },
    },
  ]);
  expect(entries()).toEqual([]);
});

test("an update is a new version, and the old entry stays as it was", () => {
  const { take, entries } = spaces(["toy"], ["toy"]);
  take(Note.draft({ n: 1 }), { opens: "S" });
  const [first] = entries();
  take(Note.draft({ n: 2 }), { opens: "S" });
  expect(entries()).toMatchObject([{ version: 2, supersedes: first.event.seq, event: { payload: { n: 2 } } }]);
  expect(first).toMatchObject({ version: 1, supersedes: null, event: { payload: { n: 1 } } });
  expect(() => Object.assign(first, { version: 9 })).toThrow(TypeError);
  expect(() => Object.assign(first.event.payload, { n: 9 })).toThrow(TypeError);
});

test("the blackboard hides what an agent is not cleared for, and takes nothing hypothetical", () => {
  const { take, entries, outside } = spaces(["toy"], ["toy"]);
  take(Note.draft({ n: 1 }, { classification: "confidential" }), { opens: "S" });
  take(Note.draft({ n: 2 }, { hypothetical: true }), { opens: "S" });
  expect(entries()).toEqual([]);
  expect(entries(outside)).toMatchObject([{ version: 1 }]);
});
