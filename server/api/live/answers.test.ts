import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import type { Database } from "@/db/client";
import { procedure, router } from "@/server/api/trpc";
import type { SessionAccess } from "@/server/auth/sessions";
import { CountersignError } from "@/server/platform/errors";
import { answerer, type Watched } from "./answers";
import { Received } from "./packing";

const [readings, acts] = [vi.fn(), vi.fn()];
const api = router({
  echo: procedure("read")
    .input(z.string())
    .query(({ ctx, input }) => readings() ?? `${input} for ${ctx.person.clearance}`),
  mine: procedure("read").query(({ ctx }) => ctx.person.id),
  me: procedure("read").query(({ ctx }) => ctx.person),
  forAdmins: procedure("people.manage").query(() => "secret"),
  act: procedure("read").mutation(acts),
});

const reviewer: SessionAccess = { roles: ["reviewer"], clearance: "internal" };

const streamOf = (watched: Watched[], access = reviewer) =>
  answerer({ router: api, db: {} as Database, access }, watched);

async function heard(watched: Watched[], round: string[], access = reviewer) {
  const received = new Received();
  received.take(await streamOf(watched, access)({ desks: round, round }));
  return watched.flatMap((query) => received.answerTo(query)?.value ?? []);
}

const anyChange = () => ({ desks: ["*"], round: ["*"] });

test("a round reads an answer once for all with the same access, and only if its desk has committed", async () => {
  const watched = ["main", "other"].map((desk) => ({ path: "echo", input: JSON.stringify(desk), desk }));
  const round = ["main"];
  const cleared: SessionAccess = { ...reviewer, clearance: "restricted" };
  expect(await Promise.all([heard(watched, round), heard(watched, round), heard(watched, round, cleared)])).toEqual([
    ["main for internal"],
    ["main for internal"],
    ["main for restricted"],
  ]);
  expect(readings).toHaveBeenCalledTimes(2);
  expect(await heard(watched, ["*"])).toEqual(["main for internal", "other for internal"]);
  expect(readings).toHaveBeenCalledTimes(4);
});

test("a stream brings nothing personal, nothing beyond a role, and performs no act", async () => {
  const round = ["*"];
  expect(await heard([{ path: "forAdmins" }], round, { ...reviewer, roles: ["admin"] })).toEqual(["secret"]);
  const watched = ["mine", "me", "forAdmins", "act", "unknown"].map((path) => ({ path }));
  expect(await heard([...watched, { path: "echo", input: "{" }], round)).toEqual([]);
  expect(acts).not.toHaveBeenCalled();
});

test("an answer is sent again only once it has changed, and a small change takes few bytes", async () => {
  const answersTo = streamOf([{ path: "echo", input: '"é"' }]);
  const points = Array.from({ length: 1_000 }, (_, place) => Math.sin(place));
  async function sizeAfter(value: unknown) {
    readings.mockReturnValueOnce(value);
    return Object.values((await answersTo(anyChange())).changed).map((packed) => packed?.length);
  }
  expect((await sizeAfter(points))[0]).toBeGreaterThan(10_000);
  expect(await sizeAfter(points)).toEqual([]);
  expect((await sizeAfter([...points, 1]))[0]).toBeLessThan(500);
});

test("a reader holds the latest answer through changes, refusals and new streams", async () => {
  const query = { path: "echo", input: '"é"' };
  const long = Array.from({ length: 5_000 }, (_, place) => Math.sin(place));
  const value = fc.oneof(
    fc.string({ unit: "grapheme" }),
    fc.date({ noInvalidDate: true }),
    fc.nat(5_000).map((count) => long.slice(count)),
    fc.constant("refuse"),
  );
  const property = fc.property(fc.array(fc.array(value, { maxLength: 5 }), { maxLength: 3 }), async (streams) => {
    const received = new Received();
    for (const values of streams) {
      const answersTo = streamOf([query]);
      for (const next of values) {
        readings.mockImplementationOnce(() =>
          next === "refuse" ? Promise.reject(new CountersignError("forbidden", "No.")) : next,
        );
        received.take(await answersTo(anyChange()));
        expect(received.answerTo(query)?.value).toEqual(next === "refuse" ? undefined : next);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
