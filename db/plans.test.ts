import { afterAll, expect, test } from "vitest";
import { testDatabase } from "@/server/testing/database";

const { db, drop } = await testDatabase();
afterAll(drop);

test("a desk that is newer than the planner's statistics is still read by the right index", async () => {
  await db.$client`
    insert into events (desk, seq, decision, time, recorded_at, shape, hash, parents, payload)
    select 1, seq, seq / 13, 0, 0, 0, '', '{}', '{}' from generate_series(1, 20000) as seq`;
  await db.$client`analyze events`;
  const plan = async (where: string) =>
    String(await db.$client.unsafe(`explain select * from events where desk = 2 and ${where} order by seq`).values());
  expect(await plan("seq = 5")).toMatch(/Index Cond: .*seq = 5/);
  expect(await plan("decision = 5")).toMatch(/Index Cond: .*decision = 5/);
});
