import { and, asc, count, desc, eq, isNotNull, not, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { queue } from "@/db/schema/queue";
import type { Person } from "@/server/auth/people";
import { fold } from "@/server/governance/approvals/fold";
import { tradeDetailOf } from "@/server/governance/approvals/trade-request";
import { REQUEST_ENDS } from "@/server/transactions/outcomes";
import { type Answer, answersTo, clearedFor, type RequestRow, readRequests, WAITING } from "./rows";

const MAX_WAITING = 500;
const PAGE_SIZE = 30;

export interface Listed
  extends Pick<RequestRow, "id" | "hash" | "desk" | "topic" | "agent" | "title" | "state" | "expiresAt" | "closedAt"> {
  worstCaseCost: string | null;
  /** Whether it may be rejected in bulk. A question has no such answer, and a saga would be rolled back unread. */
  rejectable: boolean;
  answers: Answer[];
}

async function listerFor(db: Database, rows: readonly RequestRow[]): Promise<(row: RequestRow) => Listed> {
  const answersOf = await answersTo(db, rows);
  return (row) => {
    const { id, hash, desk, topic, agent, title, state, expiresAt, closedAt } = row;
    return {
      id,
      hash,
      desk,
      topic,
      agent,
      title,
      state,
      expiresAt,
      closedAt,
      worstCaseCost: topic === "trade" ? tradeDetailOf(row).worstCaseCost : null,
      rejectable: topic === "trade" || topic === "promotion",
      answers: answersOf(row),
    };
  };
}

/** How many wait for this person, and how many more are above their clearance. */
export async function countWaiting(db: Database, person: Person): Promise<{ waiting: number; withheld: number }> {
  const cleared = clearedFor(person);
  const [row] = await db
    .select({ all: count(), withheld: count(sql`case when ${not(cleared)} then 1 end`) })
    .from(queue)
    .innerJoin(desks, eq(desks.id, queue.desk))
    .where(WAITING);
  const { all = 0, withheld = 0 } = row ?? {};
  return { waiting: all - withheld, withheld };
}

export interface Waiting {
  /** Each is a request with those that are nearly the same behind it. What lapses soonest comes first. */
  folds: { first: Listed; twins: Listed[] }[];
  withheld: number;
  /** Whether anything was ever asked, which tells "all done" from "nothing yet". */
  everAsked: boolean;
  now: number;
}

export async function listWaiting(db: Database, person: Person): Promise<Waiting> {
  const order = [sql`${queue.expiresAt} nulls last`, asc(queue.openedAt), asc(queue.seq)];
  const rows = await readRequests(db, person, { where: WAITING, order, limit: MAX_WAITING });
  const listed = await listerFor(db, rows);
  return {
    folds: fold(rows).map(([first, ...twins]) => ({ first: listed(first), twins: twins.map(listed) })),
    withheld: (await countWaiting(db, person)).withheld,
    everAsked: (await db.select({ seq: queue.seq }).from(queue).limit(1)).length > 0,
    now: Date.now(),
  };
}

export const historyFilter = z.object({
  desk: z.string().max(64).nullish(),
  state: z.enum(REQUEST_ENDS).nullish(),
  cursor: z.tuple([z.int(), z.int32(), z.int()]).nullish(),
});

type HistoryFilter = z.infer<typeof historyFilter>;

/** Ended requests, latest first. Backtests' are left out unless their desk is named. */
export async function listHistory(
  db: Database,
  person: Person,
  { desk, state, cursor }: HistoryFilter,
): Promise<{ requests: Listed[]; next: HistoryFilter["cursor"] }> {
  const where = and(
    isNotNull(queue.closedAt),
    desk ? eq(desks.name, desk) : eq(desks.kind, "paper"),
    state ? eq(queue.state, state) : undefined,
    cursor ? sql`(${queue.closedAt}, ${queue.desk}, ${queue.seq}) < ${cursor}` : undefined,
  );
  const order = [desc(queue.closedAt), desc(queue.desk), desc(queue.seq)];
  const rows = await readRequests(db, person, { where, order, limit: PAGE_SIZE + 1 });
  const page = rows.slice(0, PAGE_SIZE);
  const last = rows.length > PAGE_SIZE ? page.at(-1) : undefined;
  return {
    requests: page.map(await listerFor(db, page)),
    next: last ? [last.closedAt ?? 0, last.deskId, last.seq] : null,
  };
}
