import * as fc from "fast-check";
import { expect, test } from "vitest";
import { STAGES } from "@/server/observability/graph/labels";
import { nodeOf } from "@/server/observability/graph/nodes";
import { withStances } from "@/server/testing/decisions";
import { councilPolicy, testDesk } from "@/server/testing/desk";
import { fold, lineOf } from "./fold";
import { layOut, revealing } from "./layout";

const node = (seq, causedBy, parts = {}) => ({
  seq,
  causedBy,
  stage: "research",
  type: `type ${seq}`,
  agent: "agent",
  tone: "neutral",
  minor: false,
  summary: "",
  hypothetical: false,
  ...parts,
});
const NONE = new Set();
const edgesOf = ({ edges }) => edges.map(({ from, to }) => `${from}>${to}`);

test("an approved and filled trade fits a 1440 by 900 window at full size", async () => {
  const agents = withStances({ bull: 0.9, bear: 0.55, anchor: 0.6 });
  const desk = await testDesk({
    council: true,
    policy: councilPolicy(),
    agents,
    config: { standIn: { escalations: "approve", until: null } },
  });
  await desk.step();
  const { decision } = (await desk.events()).find(({ type }) => type === "order.filled");
  const events = (await desk.events(decision)).map((event) => nodeOf(event, "restricted"));
  const { stages, width, height, boxes, frames } = layOut(fold(events, NONE), 1_165);
  expect(events.length).toBeGreaterThan(50);
  expect(stages.map(({ stage }) => stage)).toEqual(Object.keys(STAGES).slice(0, 7));
  expect(frames, "around the analysts, the scorers and the voters").toHaveLength(3);
  expect(width).toBeLessThanOrEqual(1_165);
  expect(height, "what is left under an account of three lines").toBeLessThanOrEqual(600);
  expect(boxes.filter(({ kind }) => kind === "event").map(({ events: [{ title }] }) => title)).toEqual(
    expect.arrayContaining(["Dissent", "Needs a person", "Approved", "Bought 39 AAA"]),
  );
});

test("edges pass over folded bookkeeping, and through it once it is opened", () => {
  const events = [node(1, []), node(2, [1], { minor: true }), node(3, [2], { minor: true }), node(4, [3])];
  expect(edgesOf(fold(events, NONE))).toEqual(["1>4"]);
  expect(edgesOf(fold(events, new Set(["research bookkeeping"])))).toEqual(["1>2", "2>3", "3>4"]);
});

test("many similar parents become one box, but not one that stands out", () => {
  const news = [1, 2, 3, 4, 5].map((seq) => node(seq, [], { type: "news", tone: seq === 5 ? "negative" : "neutral" }));
  const { boxes, edges } = fold([...news, node(6, [1, 2, 3, 4, 5])], NONE);
  expect(boxes.map(({ kind, events }) => `${kind} ${events.length}`)).toEqual(["similar 4", "event 1", "event 1"]);
  expect(edges).toHaveLength(2);
});

test("an edge that a longer path implies is left out, and a cause from outside stands beside its effect", () => {
  const events = [node(1, []), node(2, [1]), node(3, [], { stage: "desk" }), node(4, [1, 2, 3], { stage: "approval" })];
  const folded = fold(events, NONE);
  expect(edgesOf(folded)).toEqual(["1>2", "2>4", "3>4"]);
  expect(folded.boxes[2].stage).toBe("approval");
  expect([...lineOf(events, 2, "back")]).toEqual([2, 1]);
  expect([...lineOf(events, 2, "forward")]).toEqual([2, 4]);
});

const parts = fc.record({
  stage: fc.constantFrom(...Object.keys(STAGES)),
  type: fc.constantFrom("a", "b"),
  minor: fc.boolean(),
  summary: fc.string({ maxLength: 200 }),
  back: fc.uniqueArray(fc.integer({ min: 1, max: 6 }), { maxLength: 3 }),
});
const histories = fc.array(parts, { minLength: 1, maxLength: 60, size: "max" }).map((all) =>
  all.map(({ back, ...rest }, seq) =>
    node(
      seq,
      back.map((distance) => seq - distance),
      rest,
    ),
  ),
);

test("in any history each event is in one box, no boxes overlap, and every edge runs forward", async () => {
  const property = fc.property(histories, fc.integer({ min: 300, max: 2_000 }), (events, available) => {
    const { boxes, edges, width, height } = layOut(fold(events, NONE), available);
    expect(boxes.flatMap((box) => box.events.map(({ seq }) => seq)).sort((a, b) => a - b)).toEqual([...events.keys()]);
    const apart = (a, b) => a.x + a.width < b.x || (a.x === b.x && a.y + a.height < b.y);
    expect(boxes.every((a, index) => boxes.slice(index + 1).every((b) => apart(a, b)))).toBe(true);
    expect(boxes.every((box) => box.x + box.width <= width && box.y + box.height <= height)).toBe(true);
    const box = (id) => boxes.find((candidate) => candidate.id === id);
    expect(edges.every(({ from, to, path }) => apart(box(from), box(to)) && !path.includes("NaN"))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("the view pans only as far as it must to show a box", () => {
  const [home, visible] = [
    { x: 0, y: 0, zoom: 1 },
    { width: 800, height: 500 },
  ];
  expect(revealing({ x: 100, y: 100, width: 140, height: 60 }, home, visible)).toEqual(home);
  expect(revealing({ x: 1_000, y: 100, width: 140, height: 60 }, home, visible)).toEqual({ ...home, x: -356 });
});
