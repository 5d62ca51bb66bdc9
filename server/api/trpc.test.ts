import { afterAll, expect, test, vi } from "vitest";
import { z } from "zod";
import { changeAccess } from "@/server/auth/access";
import { CountersignError } from "@/server/platform/errors";
import { testDatabase } from "@/server/testing/database";
import { signedInContext } from "@/server/testing/people";
import { procedure, router } from "./trpc";

const { db, drop } = await testDatabase();
afterAll(drop);

const api = router({
  taken: procedure("read").mutation(() => {
    throw new CountersignError("conflict", "Somebody else was first.");
  }),
  broken: procedure("read").query(({ ctx }) => ctx.db.execute("select private_column from nowhere")),
  sized: procedure("read")
    .input(z.object({ size: z.number() }))
    .query(({ input }) => input.size),
  ticks: procedure("approve").subscription(async function* () {
    for (let tick = 0; ; tick++) yield tick;
  }),
});

const admin = await signedInContext(db, "admin", ["admin"]);

test("an expected failure keeps its words, and bad input names its field", async () => {
  const caller = api.createCaller(admin);
  await expect(caller.taken()).rejects.toMatchObject({ code: "CONFLICT", message: "Somebody else was first." });
  await expect(caller.sized({ size: "big" as never })).rejects.toMatchObject({
    code: "BAD_REQUEST",
    message: "size: Invalid input: expected number, received string.",
  });
});

test("an unexpected failure is logged, and the caller gets only its reference", async () => {
  const log = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const error = await api
    .createCaller(admin)
    .broken()
    .catch((thrown) => thrown);
  expect(error.message).toMatch(/^The server failed\. Its log has the cause, under \w{8}\.$/);
  expect(String(log.mock.calls)).toContain(error.message.slice(-9, -1));
  expect(String(log.mock.calls)).toContain("private_column");
  log.mockRestore();
});

test.each([
  { name: "revoked", change: { revoke: ["operator" as const] }, code: "FORBIDDEN" },
  { name: "widened", change: { grant: ["reviewer" as const] }, code: "SERVICE_UNAVAILABLE" },
  { name: "lowered", change: { clearance: "public" as const }, code: "SERVICE_UNAVAILABLE" },
])("an open stream sends nothing more once access is $name", async ({ name, change, code }) => {
  const operator = await signedInContext(db, name, ["operator"]);
  const ticks = (await api.createCaller(operator).ticks())[Symbol.asyncIterator]();
  expect((await ticks.next()).value).toBe(0);
  await changeAccess(db, admin.person.id, { person: operator.person.id, grant: [], revoke: [], ...change });
  await expect(ticks.next()).rejects.toMatchObject({ code });
});
