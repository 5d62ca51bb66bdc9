import { and, desc, eq, inArray, lt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { decisions } from "@/db/schema/decisions";
import { events } from "@/db/schema/events";
import { Graded, type Motion, Triaged } from "@/server/agents/arena/events";
import { Polled } from "@/server/consensus/events";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent, PayloadOf } from "@/server/mesh/event";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import { ofType } from "@/server/mesh/of-type";
import { StepsBegun } from "@/server/transactions/patterns/events";

const PAGE_SIZE = 12;
/** A step's answer follows its beginning in the log at once, and has at most this many drafts. */
const MAX_BRANCHES = 64;

export interface InstrumentVote extends PayloadOf<typeof Polled> {
  symbol: string;
  /** Null where the vote called for no order, or the limits left no room. */
  motion: Pick<Motion, "level" | "sides"> | null;
  /** The decision in which it ended, and how. Another instrument has none without a motion. */
  ending: { decision: string; result: string | null; reason: string | null } | null;
}

export interface ArenaRun extends PayloadOf<typeof Triaged> {
  id: string;
  time: number;
  symbol: string;
  votes: InstrumentVote[];
}

/** The newest runs before an event, and where the next page starts. */
export async function arenaRuns(
  db: Database,
  desk: DeskKey,
  clearance: Classification,
  before: number | null,
): Promise<{ runs: ArenaRun[]; older: number | null }> {
  const found = await db
    .select({ seq: events.seq, decision: events.decision })
    .from(events)
    .where(and(await ofType(db, desk, [Triaged]), before === null ? undefined : lt(events.seq, before)))
    .orderBy(desc(events.seq))
    .limit(PAGE_SIZE + 1);
  const page = found.slice(0, PAGE_SIZE);
  const store = new EventStore(db, desk);
  const visible = (records: { event: DeskEvent }[]): DeskEvent[] =>
    records.map(({ event }) => event).filter(({ classification }) => clears(clearance, classification));
  const own = visible(
    await store.read(
      and(
        inArray(
          events.decision,
          page.map(({ decision }) => decision ?? 0),
        ),
        await ofType(db, desk, [Triaged, Polled, StepsBegun]),
      ),
    ),
  );
  const gradings = own.filter(StepsBegun.is).filter(({ payload }) => payload.steps.includes("risk"));
  const near = gradings.flatMap(({ seq }) => Array.from({ length: MAX_BRANCHES }, (_, step) => seq + step + 1));
  const graded = visible(await store.read(and(inArray(events.seq, near), await ofType(db, desk, [Graded])))).filter(
    Graded.is,
  );
  const endings = await db
    .select()
    .from(decisions)
    .where(
      and(
        eq(decisions.desk, desk.id),
        inArray(
          decisions.seq,
          [...page, ...graded].map(({ decision }) => decision ?? 0),
        ),
      ),
    );

  function voteOf(
    { subject, decision, payload }: DeskEvent<PayloadOf<typeof Polled>>,
    signalled: string | null,
  ): InstrumentVote {
    const cause = gradings.find((begun) => begun.decision === decision)?.seq ?? 0;
    const motion = graded.find((event) => event.subject === subject && event.causedBy.includes(cause));
    const row = endings.find(({ seq }) => seq === (subject === signalled ? decision : motion?.decision));
    return {
      ...payload,
      symbol: subject ?? "",
      motion: motion ? { level: motion.payload.level, sides: motion.payload.sides } : null,
      ending: row ? { decision: formatId(desk.name, row.seq), result: row.result, reason: row.reason } : null,
    };
  }
  const runs = own.filter(Triaged.is).map(({ decision, time, subject, payload }) => ({
    ...payload,
    id: formatId(desk.name, decision ?? 0),
    time,
    symbol: subject ?? "",
    votes: own
      .filter(Polled.is)
      .filter((polled) => polled.decision === decision)
      .map((polled) => voteOf(polled, subject)),
  }));
  return { runs: runs.reverse(), older: found.length > PAGE_SIZE ? (page.at(-1)?.seq ?? null) : null };
}
