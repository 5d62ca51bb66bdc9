import { expect, test } from "vitest";
import { testDesk } from "@/server/testing/desk";
import { describeEvent, WORDINGS } from "./describe";

test("every type that a council desk can publish has its own words", async () => {
  const types = [];
  await testDesk({
    council: true,
    agents(standard) {
      types.push(...standard.flatMap(({ publishes }) => publishes.map(({ name }) => name)));
      return [...standard];
    },
  });
  expect(types.length).toBeGreaterThan(50);
  expect(types.filter((type) => !WORDINGS.has(type))).toEqual([]);
});

test.each([
  ["an unknown type", { type: "weather.storm-warning", kind: "inference", payload: null }, "Weather storm warning"],
  ["a payload that does not fit", { type: "market.bar", kind: "perception", payload: { close: "x" } }, "Market bar"],
])("%s is described by its name", (_, event, title) => {
  expect(describeEvent(event)).toMatchObject({ title, summary: "", tone: "neutral" });
});

test("a person is named only from the names given, and their sealed words never appear", () => {
  const payload = { request: 1, shown: "", by: "p1", choice: "approve", amount: "5", reason: "ciphertext" };
  const event = { type: "request.answered", kind: "decision", payload };
  expect(describeEvent(event)).toMatchObject({ title: "Approves", summary: "By a person, cut to 5" });
  expect(describeEvent(event, { p1: "Operator" }).summary).toBe("By Operator, cut to 5");
});
