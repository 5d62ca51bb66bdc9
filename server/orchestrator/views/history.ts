import { and, desc, eq, gt, lte, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { rolledUp } from "@/db/rollup";
import { marks } from "@/db/schema/marks";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { DAY_MS } from "@/server/platform/durations";
import { round } from "@/server/platform/numbers";
import { addDays } from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";
import { cents } from "@/server/trading/money";
import { extended, MAX_COLUMNS, NO_OUTLINE, type Outline, type Point, pointsOf } from "./outline";

export const MAX_POINTS = 2 * MAX_COLUMNS;
const STORE_EVERY_DAYS = 20;
/** Days are numbered from here, so that all are above zero. */
const DAY_ZERO = "1000-01-01";

const numberOf = (day: Day): number => (Date.parse(day) - Date.parse(DAY_ZERO)) / DAY_MS;

export interface Performance {
  return: number;
  maxDrawdown: number;
}

/** Of a series that starts at 1. */
type Course = Record<"last" | "peak" | "maxDrawdown", number>;

const AT_START: Course = { last: 1, peak: 1, maxDrawdown: 0 };

function onward({ peak, maxDrawdown }: Course, last: number): Course {
  return { last, peak: Math.max(peak, last), maxDrawdown: Math.max(maxDrawdown, 1 - last / peak) };
}

type Mark = typeof marks.$inferSelect;

function pointOf({ date, nav, benchmark }: Mark, { config }: DeskRecord): Point {
  return [numberOf(date), Number(cents(nav)), round(benchmark * Number(config.startCash), 2)];
}

function wholeHistory(db: Database, desk: DeskRecord): Promise<{ outline: Outline; own: Course; held: Course }> {
  const today = numberOf(desk.summary?.date || DAY_ZERO);
  const dates = (after: number, through: number): SQL | undefined =>
    and(gt(marks.date, addDays(DAY_ZERO, after)), lte(marks.date, addDays(DAY_ZERO, through)));
  return rolledUp(db, today, {
    name: `desk ${desk.id}: closes`,
    empty: { outline: NO_OUTLINE, own: AT_START, held: AT_START },
    step: STORE_EVERY_DAYS,
    // A quote marks the same day again.
    settled: async () => today - 1,
    async add({ outline, own, held }, { after, through }) {
      const rows = await db
        .select()
        .from(marks)
        .where(and(eq(marks.desk, desk.id), dates(after, through)))
        .orderBy(marks.date);
      const points = rows.map((row) => pointOf(row, desk));
      return {
        outline: extended(outline, points),
        own: rows.map(({ nav }) => Number(nav) / Number(desk.config.startCash)).reduce(onward, own),
        held: rows.map(({ benchmark }) => benchmark).reduce(onward, held),
      };
    },
  });
}

/** NAV beside the starting cash put into the benchmark. In columns, which halves the bytes. */
interface NavHistory {
  days: Day[];
  nav: number[];
  buyAndHold: number[];
  /** How many closes the days were picked from. */
  closes: number;
}

/** Each of the `last` closes, or else the outline of them all. */
export async function navHistory(db: Database, desk: DeskRecord, last?: number): Promise<NavHistory> {
  const latest = async (limit: number): Promise<Outline> => {
    const rows = await db.select().from(marks).where(eq(marks.desk, desk.id)).orderBy(desc(marks.date)).limit(limit);
    return extended(NO_OUTLINE, rows.map((row) => pointOf(row, desk)).reverse());
  };
  const outline = last ? await latest(last) : (await wholeHistory(db, desk)).outline;
  const points = pointsOf(outline);
  return {
    days: points.map(([day]) => addDays(DAY_ZERO, day)),
    nav: points.map(([, nav]) => nav),
    buyAndHold: points.map(([, , held = 0]) => held),
    closes: outline.count,
  };
}

/** Over every close. */
export async function performanceOf(
  db: Database,
  desk: DeskRecord,
): Promise<{ from: Day | null; to: Day | null; performance: Record<"desk" | "buyAndHold", Performance> }> {
  const { outline, own, held } = await wholeHistory(db, desk);
  const [from = null, to = null] = outline.ends.map(([day]) => addDays(DAY_ZERO, day));
  const rounded = ({ last, maxDrawdown }: Course): Performance => ({
    return: round(last - 1),
    maxDrawdown: round(maxDrawdown),
  });
  return { from, to, performance: { desk: rounded(own), buyAndHold: rounded(held) } };
}
