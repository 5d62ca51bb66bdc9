import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CLASSIFICATIONS, clears } from "./classification";
import { KINDS } from "./event";
import { Mesh, noFilterCounts } from "./mesh";

const event = {
  domain: "a",
  tags: ["x"],
  kind: "inference",
  classification: "confidential",
  hypothetical: false,
  seq: 1,
};

test("each stage counts what it drops, and a later stage never sees it", () => {
  const counts = noFilterCounts();
  const mesh = new Mesh(counts);
  const asked = [];
  const subscribe = (id, filter, clearance = "restricted") =>
    mesh.subscribe({
      id,
      clearance,
      filter: { domain: "a", ...filter, where: () => asked.push(id) && id !== "picky" },
    });
  subscribe("other domain", { domain: "b" });
  subscribe("other tag", { tags: ["y"] });
  subscribe("other kind", { kinds: ["action"] });
  subscribe("not cleared", {}, "internal");
  subscribe("picky", {});
  subscribe("match", { tags: ["y", "x"], kinds: ["inference"] });

  expect(mesh.match(event).map(({ id }) => id)).toEqual(["match"]);
  expect(counts).toEqual({ domain: 1, tags: 1, kind: 1, clearance: 1, custom: 1, matched: 1 });
  expect(asked).toEqual(["picky", "match"]);
});

test("the indexes find exactly what a scan of every subscription finds", async () => {
  const tags = fc.subarray(["x", "y", "z"]);
  const domain = fc.constantFrom("a", "b");
  const level = fc.constantFrom(...CLASSIFICATIONS);
  const filter = fc.record(
    { domain, tags, kinds: fc.subarray([...KINDS]), hypothetical: fc.boolean() },
    { requiredKeys: ["domain"] },
  );
  const events = fc.record({
    domain,
    tags,
    kind: fc.constantFrom(...KINDS),
    classification: level,
    hypothetical: fc.boolean(),
  });
  const property = fc.property(
    fc.array(fc.record({ filter, clearance: level }), { maxLength: 30 }),
    events,
    (routes, sent) => {
      const counts = noFilterCounts();
      const mesh = new Mesh(counts);
      for (const route of routes) mesh.subscribe(route);
      const scanned = routes.filter(
        ({ filter, clearance }) =>
          filter.domain === sent.domain &&
          (filter.tags?.some((tag) => sent.tags.includes(tag)) ?? true) &&
          (filter.kinds?.includes(sent.kind) ?? true) &&
          (filter.hypothetical || !sent.hypothetical) &&
          clears(clearance, sent.classification),
      );
      expect(
        mesh
          .match(sent)
          .map((route) => routes.indexOf(route))
          .sort(),
      ).toEqual(scanned.map((route) => routes.indexOf(route)).sort());
      expect(Object.values(counts).reduce((sum, count) => sum + count)).toBe(routes.length);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
