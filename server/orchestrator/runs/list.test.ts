import { afterAll, beforeAll, expect, test } from "vitest";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { createDesk } from "@/server/orchestrator/registry";
import { testDatabase } from "@/server/testing/database";
import { listRuns } from "./list";

const { db, drop } = await testDatabase();
afterAll(drop);

const DESKS = ["first", "second", "third"];
const RUNS_EACH = 20;

// Runs 2n and 2n + 1 of every desk share a time, so pages end in the middle of ties. Every fifth is restricted.
beforeAll(async () => {
  const config = deskConfigSchema.parse({ template: "value", feed: { kind: "folder", path: "", fingerprint: "" } });
  for (const name of DESKS) await createDesk(db, { name, kind: "backtest", config });
  await db.$client`
    insert into runs (desk, seq, time, started_at, on_demand, mind, version, researched, action)
    select id, seq, seq / 2, now(), false, 'rules', '1', true, 'HOLD' from desks, generate_series(1, ${RUNS_EACH}::int) as seq`;
  await db.$client`
    insert into decisions (desk, seq, time, dissent, escalated, on_earnings, on_news, confidential, restricted, symbol)
    select desk, seq, time, false, false, false, false, false, seq % 5 = 0, '' from runs`;
});

async function pagesOf(clearance, filters = {}) {
  const { rows, next } = await listRuns(db, clearance, filters);
  return [rows, ...(next ? await pagesOf(clearance, { ...filters, before: next }) : [])];
}

test.each([
  ["restricted", {}, [20, 20, 20]],
  ["confidential", {}, [20, 20, 8]],
  ["restricted", { desk: "second" }, [20]],
  ["restricted", { kind: "paper" }, [0]],
])("with %s clearance and %o, the pages hold each run once, newest first", async (clearance, filters, sizes) => {
  const pages = await pagesOf(clearance, filters);
  expect(pages.map(({ length }) => length)).toEqual(sizes);
  const runs = pages.flat();
  expect(new Set(runs.map(({ id }) => id)).size).toBe(runs.length);
  expect(runs).toEqual(runs.toSorted((a, b) => b.time - a.time));
});

test("a page cannot begin at what is no run", async () => {
  expect(await listRuns(db, "restricted", { before: "first.999" })).toEqual({ rows: [], next: null });
  await expect(listRuns(db, "restricted", { before: "2" })).rejects.toThrow("2 is not the id of a run.");
});
