import { expect, test, vi } from "vitest";
import { z } from "zod";
import type { Database } from "@/db/client";
import { procedure, router } from "@/server/api/trpc";
import type { SessionAccess } from "@/server/auth/sessions";
import { answerer, type Watched } from "./answers";
import { unpack } from "./packing";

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
  return (await streamOf(watched, access)({ desks: round, round })).map(({ packed }) => packed && unpack(packed));
}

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
  expect(await heard([...watched, { path: "echo", input: "{" }], round)).toEqual(Array(6).fill(null));
  expect(acts).not.toHaveBeenCalled();
});

test("an answer is sent again only once it has changed", async () => {
  const answersTo = streamOf([{ path: "echo", input: '"é"' }]);
  const next = async () =>
    (await answersTo({ desks: ["*"], round: ["*"] })).map(({ packed }) => packed && unpack(packed));
  expect([await next(), await next()]).toEqual([["é for internal"], [undefined]]);
  readings.mockReturnValueOnce(new Date(0));
  expect([await next(), await next()]).toEqual([[new Date(0)], ["é for internal"]]);
});
