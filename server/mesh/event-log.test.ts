import { createHash } from "node:crypto";
import canonicalize from "canonicalize";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { toyEvent, toyRuntime } from "@/server/testing/runtime";

const Note = toyEvent("note", { schema: z.json() });

test("an outsider can recompute a hash from the documented form", async () => {
  const property = fc.property(fc.jsonValue({ stringUnit: "grapheme" }), (payload) => {
    const { take } = toyRuntime([], { inputs: [Note] });
    const [first, second] = take([Note.draft(1), Note.draft(2)], { opens: "S", time: 5 });
    const [e] = take(Note.draft(payload, { causedBy: [first, second], confidence: 0.5 }));
    const envelope = [
      ...["toy", 3, 1, "S", "risk", "note", "inference", "toy", [], "outside", 0.5, "public", false, 5, 0],
      [1, 2],
      [first.hash, second.hash],
    ];
    expect(e.hash).toBe(
      createHash("sha256")
        .update(`${canonicalize(envelope)}\n${canonicalize(e.payload)}`)
        .digest("hex"),
    );
  });
  await fc.assert(property, { seed: 1 });
});

test("a change in a grandparent changes the hash", () => {
  const hashAfter = (origin) => {
    const { take } = toyRuntime([], { inputs: [Note] });
    return take([Note.draft(origin), Note.draft("b", { follows: true }), Note.draft("c", { follows: true })])[2].hash;
  };
  expect(hashAfter("a")).toBe(hashAfter("a"));
  expect(hashAfter("a")).not.toBe(hashAfter("A"));
});

test("an event cannot be changed, and does not change with the draft that it came from", () => {
  const payload = { list: [1] };
  const [event] = toyRuntime([], { inputs: [Note] }).take(Note.draft(payload));
  payload.list.push(2);
  expect(event.payload).toEqual({ list: [1] });
  expect(() => event.payload.list.push(3)).toThrow(TypeError);
});

test.each([
  [toyEvent("count").draft({ n: Number.NaN }), /Invalid count/],
  [toyEvent("count").draft({ n: 1 }, { confidence: 1.7 }), /confidence 1.7/],
])("an input with one bad draft publishes nothing", (bad, message) => {
  const { take, runtime } = toyRuntime([], { inputs: [Note] });
  expect(() => take([Note.draft(1), bad])).toThrow(message);
  expect(runtime.saved.seq).toBe(0);
});
