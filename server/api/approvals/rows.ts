import { and, eq, getTableColumns, inArray, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { answers, queue } from "@/db/schema/queue";
import { namesOf, type Person } from "@/server/auth/people";
import { STAND_IN } from "@/server/governance/approvals/stand-in";
import { levelsUpTo } from "@/server/mesh/classification";
import { formatId, parseId } from "@/server/mesh/ids";
import { unseal } from "@/server/observability/keys/seal";
import { IS_OPEN_DESK } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import type { Json } from "@/server/platform/json";

export type RequestRow = Omit<typeof queue.$inferSelect, "desk" | "detail"> & {
  id: string;
  desk: string;
  deskId: number;
  detail: Json;
  /** Whether a desk runs that would take in an answer. A backtest has none. */
  answerable: boolean;
};

export interface Answer {
  /** Null for the stand-in, which is not a person. */
  person: { id: string; name: string } | null;
  at: number;
  choice: string;
  amount: string | null;
  reason: string | null;
  selfApproved: boolean;
}

const ANSWERABLE = sql<boolean>`(${IS_OPEN_DESK})`;

export const WAITING = sql`${queue.state} = 'open' and ${ANSWERABLE}`;

export function clearedFor({ clearance }: Person): SQL {
  return inArray(queue.classification, levelsUpTo(clearance));
}

/** Only those that this person is cleared to see. */
export async function readRequests(
  db: Database,
  person: Person,
  { where, order = [], limit }: { where: SQL | undefined; order?: SQL[]; limit: number },
): Promise<RequestRow[]> {
  const rows = await db
    .select({ ...getTableColumns(queue), deskId: queue.desk, desk: desks.name, answerable: ANSWERABLE })
    .from(queue)
    .innerJoin(desks, eq(desks.id, queue.desk))
    .where(and(where, clearedFor(person)))
    .orderBy(...order)
    .limit(limit);
  return rows.map((row) => ({ ...row, id: formatId(row.desk, row.seq), detail: row.detail as Json }));
}

export async function requestWithId(db: Database, person: Person, id: string): Promise<RequestRow> {
  const { desk = "", seq = 0 } = parseId(id) ?? {};
  const [row] = await readRequests(db, person, { where: and(eq(desks.name, desk), eq(queue.seq, seq)), limit: 1 });
  if (!row) throw new CountersignError("not-found", `There is no request ${id}, or it is above your clearance.`);
  return row;
}

/** Returns a look-up of each request's answers, oldest first. */
export async function answersTo(
  db: Database,
  requests: readonly RequestRow[],
): Promise<(request: RequestRow) => Answer[]> {
  const rows = await db
    .select()
    .from(answers)
    .where(
      and(
        inArray(answers.desk, [...new Set(requests.map(({ deskId }) => deskId))]),
        inArray(
          answers.request,
          requests.map(({ seq }) => seq),
        ),
      ),
    )
    .orderBy(answers.seq);
  const names = await namesOf(
    db,
    rows.map(({ by }) => by),
  );
  return ({ deskId, seq }) =>
    rows
      .filter(({ desk, request }) => desk === deskId && request === seq)
      .map(({ by, at, choice, amount, reason, selfApproved }) => ({
        at,
        choice,
        amount,
        selfApproved,
        person: by === STAND_IN ? null : { id: by, name: names[by] ?? by },
        reason: reason && unseal(by, reason),
      }));
}
