import { eq } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { deadLetters } from "@/db/schema/dead-letters";
import { decisions } from "@/db/schema/decisions";
import { marks } from "@/db/schema/marks";
import { rollups } from "@/db/schema/rollups";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { testDatabase } from "@/server/testing/database";
import { addDays } from "@/server/trading/market/calendar";
import { MAX_POINTS, navHistory, performanceOf } from "./history";
import { decisionTotals } from "./totals";

const { db, drop } = await testDatabase();
afterAll(drop);

test("totals follow a decision that ends late, and one that is opened again", async () => {
  const flags = { dissent: false, escalated: false, onEarnings: false, onNews: false };
  const plain = { desk: 1, time: 0, symbol: "AAA", confidential: false, restricted: false, ...flags };
  await db.insert(decisions).values([
    { ...plain, seq: 10, result: "agent-failed" },
    { ...plain, seq: 20, result: "filled" },
    { ...plain, seq: 9_000, result: null },
    { ...plain, seq: 9_500, result: "filled" },
  ]);
  const counts = async () =>
    (await decisionTotals(db, { id: 1, lastSeq: 20_000 })).map(({ result, all }) => [result, all]);
  const end = (seq: number) => db.update(decisions).set({ result: "filled" }).where(eq(decisions.seq, seq));
  expect(Object.fromEntries(await counts())).toEqual({ "agent-failed": 1, filled: 2, open: 1 });
  expect(await db.select().from(rollups)).toMatchObject([{ through: 8_999 }]);

  await end(9_000);
  expect(Object.fromEntries(await counts())).toEqual({ "agent-failed": 1, filled: 3 });

  await db.insert(deadLetters).values({ desk: 1, seq: 11, agent: "bull", events: [], attempts: [], resentAt: 1 });
  await end(10);
  expect(Object.fromEntries(await counts())).toEqual({ filled: 4 });
});

test("a long history keeps a one-day fall, its latest closes are exact, and today's mark can change", async () => {
  const days = Array.from({ length: 2_000 }, (_, index) => addDays("1968-01-01", index));
  const navOn = (index: number) => (index === 777 ? "60" : `${100 + (index % 2)}`);
  await db
    .insert(marks)
    .values(days.map((date, index) => ({ desk: 1, date, nav: navOn(index), cash: "0", benchmark: 1 })));
  const today = days.at(-1) ?? "";
  const desk = { id: 1, config: { startCash: "100" }, summary: { date: today } } as DeskRecord;

  const all = await navHistory(db, desk);
  expect(all).toMatchObject({ closes: 2_000, days: expect.arrayContaining([days[0], today]) });
  expect(all.days.length).toBeLessThanOrEqual(MAX_POINTS);
  expect(all.days[all.nav.indexOf(60)]).toBe(days[777]);
  expect((await navHistory(db, desk, 253)).days).toEqual(days.slice(-253));

  await db.update(marks).set({ nav: "120" }).where(eq(marks.date, today));
  expect((await navHistory(db, desk)).nav.at(-1)).toBe(120);
  expect((await performanceOf(db, desk)).performance.desk).toEqual({ return: 0.2, maxDrawdown: 0.4059 });
});
