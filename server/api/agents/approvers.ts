import { and, count, desc, eq, ne, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { hindsights } from "@/db/schema/autonomy";
import { answers, queue } from "@/db/schema/queue";
import { clearedFor } from "@/server/api/approvals/rows";
import { namesOf, type Person } from "@/server/auth/people";
import { APPROVE, REJECT } from "@/server/governance/approvals/requests";
import { STAND_IN } from "@/server/governance/approvals/stand-in";
import { deskToRate } from "./roster";

/** Of the trades with this answer whose five days have passed: how many, their mean gain, and how many gained. */
export interface Hindsight {
  judged: number;
  meanGain: number | null;
  gained: number;
}

export interface ApproverRecord {
  id: string;
  name: string;
  answered: number;
  approvals: number;
  medianMs: number;
  approved: Hindsight;
  rejected: Hindsight;
}

function hindsightOn(choice: string): SQL<Hindsight> {
  const chosen = eq(answers.choice, choice);
  return sql`json_build_object(
    'judged', count(${hindsights.gain}) filter (where ${chosen}),
    'meanGain', avg(${hindsights.gain}) filter (where ${chosen}),
    'gained', count(*) filter (where ${chosen} and ${hindsights.gain} > 0))`;
}

/** How each person has answered this desk's trades. The stand-in is not a person, and is left out. */
export async function approverRecords(db: Database, person: Person, name: string): Promise<ApproverRecord[]> {
  const desk = await deskToRate(db, person, name);
  const rows = await db
    .select({
      id: answers.by,
      answered: count(),
      approvals: sql`count(*) filter (where ${eq(answers.choice, APPROVE)})`.mapWith(Number),
      medianMs: sql`percentile_cont(0.5) within group (order by ${answers.at} - ${queue.openedAt})`.mapWith(Number),
      approved: hindsightOn(APPROVE),
      rejected: hindsightOn(REJECT),
    })
    .from(answers)
    .innerJoin(queue, and(eq(queue.desk, answers.desk), eq(queue.seq, answers.request)))
    .leftJoin(hindsights, and(eq(hindsights.desk, answers.desk), eq(hindsights.request, answers.request)))
    .where(and(eq(answers.desk, desk.id), eq(queue.topic, "trade"), ne(answers.by, STAND_IN), clearedFor(person)))
    .groupBy(answers.by)
    .orderBy(desc(count()), answers.by);
  const names = await namesOf(
    db,
    rows.map(({ id }) => id),
  );
  return rows.map((row) => ({ ...row, name: names[row.id] ?? row.id }));
}
