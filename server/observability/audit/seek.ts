import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { events } from "@/db/schema/events";
import type { DeskKey } from "@/server/mesh/event-store";
import { addDays, dayStart } from "@/server/trading/market/calendar";
import type { Day } from "@/server/trading/market/rows";
import type { Span } from "./merkle";
import { logNamed, type StoredLog } from "./stored-log";

// Events and times rise along a log, so bisection finds a place in it with no index for each commit to maintain.

/** A log, with its desk unless it is the install's. */
export interface OpenLog extends StoredLog {
  desk: DeskKey | undefined;
}

export async function openLog(db: Database, name: string): Promise<OpenLog> {
  const [desk] = await db.select({ id: desks.id, name: desks.name }).from(desks).where(eq(desks.name, name));
  return { ...(await logNamed(db, name)), desk };
}

const FIRST_EVENT = sql`substring(entry from '"events?":\\[?(\\d+)')::bigint`;
const WALL_TIME = sql`substring(entry from '"at":"([^"]+)"')`;

async function firstEntryWhere(db: Database, log: StoredLog, condition: SQL): Promise<number> {
  const [row] = await db.execute<{ index: string }>(sql`
    with recursive search(low, high) as (
      select 0::bigint, ${log.size}::bigint
      union all
      select case when holds then low else index + 1 end, case when holds then index else high end
      from search, lateral (
        select index, ${condition} as holds from audit_entries where log = ${log.id} and index = (low + high) / 2 offset 0
      ) as middle
      where low < high
    )
    select max(low) as index from search`);
  return Number(row?.index);
}

/** From the entry of the input that holds event `first`, through the entries that name event `last`. */
export async function spanOfEvents(db: Database, log: StoredLog, first: number, last: number): Promise<Span> {
  const after = (seq: number): Promise<number> => firstEntryWhere(db, log, sql`${FIRST_EVENT} > ${seq}`);
  const [input] = await db.execute<{ index: string }>(sql`
    select index from audit_entries where log = ${log.id} and index < ${await after(first)} and entry like '%"events":[%'
    order by index desc limit 1`);
  return { start: Number(input?.index ?? 0), end: await after(last) };
}

export interface Period {
  from?: Day;
  to?: Day;
}

/** Days are New York's, on the desk's own clock. The install's log has only the wall clock. */
export async function spanOfPeriod(db: Database, log: OpenLog, { from, to }: Period): Promise<Span> {
  function firstOn(day: Day): Promise<number> {
    if (!log.desk)
      return firstEntryWhere(db, log, sql`${WALL_TIME} >= ${new Date(dayStart(day)).toISOString()} collate "C"`);
    const event = and(eq(events.desk, log.desk.id), eq(events.seq, FIRST_EVENT));
    return firstEntryWhere(db, log, sql`(select ${events.time} from ${events} where ${event}) >= ${dayStart(day)}`);
  }
  return { start: from ? await firstOn(from) : 0, end: to ? await firstOn(addDays(to, 1)) : log.size };
}
