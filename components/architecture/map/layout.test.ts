import { expect, test } from "vitest";
import type { Rect } from "@/components/charts/flow";
import { TEMPLATE_NAMES } from "@/server/orchestrator/desks/templates";
import { pipelineOf } from "@/server/orchestrator/explorer/pipeline";
import { SAMPLE_COUNCIL } from "@/server/orchestrator/explorer/sandbox/sample";
import { required } from "@/server/platform/errors";
import { layOutMap } from "./layout";

const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const holds = (outer: Rect, { x, y, width, height }: Rect) =>
  outer.x <= x && x + width <= outer.x + outer.width && outer.y <= y && y + height <= outer.y + outer.height;

test.each(TEMPLATE_NAMES)("every agent of the %s desk has a box of its own inside its space", (template) => {
  const pipeline = pipelineOf({ ...SAMPLE_COUNCIL, template });
  const first = required(pipeline.components[0], "agent");
  const newcomers = Array.from({ length: 12 }, (_, index) => ({ ...first, id: `new ${index}` }));
  for (const components of [pipeline.components, [...pipeline.components, ...newcomers]]) {
    for (const width of [358, 1166]) {
      const { boxes, frames, wires } = layOutMap({ ...pipeline, components }, width);
      expect(boxes.map(({ id }) => id).sort()).toEqual(components.map(({ id }) => id).sort());
      expect(wires).toHaveLength(pipeline.routes.length);
      for (const box of boxes) {
        expect(frames.find((frame) => holds(frame, box))?.space).toBe(box.space);
        expect(boxes.filter((other) => overlap(box, other))).toEqual([box]);
      }
    }
  }
});

test("the council fits a laptop's window, and the way from price to broker stands out", () => {
  const { width, height, wires } = layOutMap(pipelineOf(SAMPLE_COUNCIL), 1166);
  expect(width).toBe(1166);
  expect(height).toBeLessThan(720);
  const loud = wires.filter(({ isQuiet }) => !isQuiet).map(({ from, to }) => `${from} ${to}`);
  expect(loud).toEqual(
    expect.arrayContaining(["feed technical", "view portfolio", "portfolio gate", "gate saga", "saga broker"]),
  );
  expect(loud).not.toContain("gate warden");
});
