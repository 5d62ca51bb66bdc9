import type { Database } from "@/db/client";
import { Voted } from "@/server/consensus/events";
import { Quarantined } from "@/server/governance/approvals/quarantine";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { readDescendants } from "@/server/observability/graph/descendants";
import { locate } from "@/server/observability/graph/locate";
import { assertCleared, type EventNode, nodeOf, type Reader } from "@/server/observability/graph/nodes";
import { OrderFilled, OrderStored } from "@/server/trading/orders/events";
import { LessonLearned } from "@/server/transactions/memory";
import { Intent, RequestClosed } from "@/server/transactions/outcomes";
import { laterReadings, standingLessons } from "./standing-state";

const MAX_LISTED = 20;

export interface Touched {
  title: string;
  total: number;
  /** The first of them. */
  listed: (EventNode & { subject: string | null })[];
}

export interface Trace {
  /** How many events descend from it. Unless `isWhole`, there are more. */
  descendants: number;
  isWhole: boolean;
  /** Descendants above the reader's clearance, which are in no group. */
  withheld: number;
  groups: Touched[];
  later: { groups: Touched[]; searched: number; next?: number };
  /** What a quarantine would undo, as far as the reader may see. */
  quarantine: { isImposed: boolean; intents: number; lessons: number };
}

/** Every vote, order and lesson that an event led to, and the later decisions that read what it left behind, a page at a time. */
export async function traceForward(
  db: Database,
  reader: Pick<Reader, "clearance">,
  id: string,
  after?: number,
): Promise<Trace> {
  const located = await locate(db, id);
  const { event: root } = located;
  assertCleared(reader, [root], "trace this event");
  const { descendants, isWhole } = await readDescendants(located);
  const isVisible = ({ classification }: DeskEvent): boolean => clears(reader.clearance, classification);
  const visible = descendants.filter(isVisible);
  const real = visible.filter(({ hypothetical }) => !hypothetical);
  const touched = [root, ...real];
  const { plans, recalls, ...search } = await laterReadings(db, located, touched, after);

  const grouped = (groups: Record<string, DeskEvent[]>): Touched[] =>
    Object.entries(groups)
      .filter(([, events]) => events.length > 0)
      .map(([title, events]) => ({
        title,
        total: events.length,
        listed: events
          .slice(0, MAX_LISTED)
          .map((event) => ({ ...nodeOf(event, reader.clearance), subject: event.subject })),
      }));
  const closed = new Set(touched.filter(RequestClosed.is).map(({ payload }) => payload.request));
  const waiting = touched
    .filter(RequestOpened.is)
    .filter(({ seq, payload }) => payload.topic === "trade" && !closed.has(seq));
  return {
    descendants: descendants.length,
    isWhole,
    withheld: descendants.length - visible.length,
    groups: grouped({
      Votes: real.filter(Voted.is),
      Intents: real.filter(Intent.is),
      "Waiting for a person": waiting,
      "Orders and fills": real.filter((event) => OrderStored.is(event) || OrderFilled.is(event)),
      Lessons: real.filter(LessonLearned.is),
    }),
    later: {
      ...search,
      groups: grouped({
        "Plans that read its lessons": plans.filter(isVisible),
        "Recalled as a similar setup": recalls.filter(isVisible),
      }),
    },
    quarantine: {
      isImposed: real.filter(Quarantined.is).some(({ payload }) => payload.event === root.seq),
      intents: waiting.length,
      lessons: standingLessons(touched).length,
    },
  };
}
