import { and, eq, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { eventShapes, events } from "@/db/schema/events";
import { fills } from "@/db/schema/fills";
import { inbox } from "@/db/schema/inbox";
import { orders } from "@/db/schema/orders";
import { type Classification, clears } from "@/server/mesh/classification";
import { formatId } from "@/server/mesh/ids";
import { heldLocks, writersIn } from "@/server/orchestrator/placement/roster";

export interface StoppedOrder extends Pick<typeof orders.$inferSelect, "symbol" | "side" | "quantity"> {
  id: string;
  desk: string;
  decision: string;
  /** `voided` in the queue, `cancelled` at or before the broker, `filled` in full first, or still `cancelling`. */
  end: "voided" | "cancelled" | "filled" | "cancelling";
  /** Shares that filled before the cancellation took effect. */
  filled: string;
}

export interface HaltReport {
  orders: StoppedOrder[];
  /** Orders above the reader's clearance. */
  withheld: number;
  /** Desks that have yet to take it in. They send nothing meanwhile, but their orders at the broker still stand. */
  pending: { desk: string; running: boolean }[];
}

const ENDS: Record<string, StoppedOrder["end"]> = {
  withdrawn: "voided",
  filled: "filled",
  stored: "cancelling",
  working: "cancelling",
  unknown: "cancelling",
};

/** What a control has voided and cancelled so far, and what filled first. */
export async function haltReport(db: Database, control: string, clearance: Classification): Promise<HaltReport> {
  // Read first, so that a desk that is no longer pending has its orders in the list.
  const waiting = await db
    .select({ id: desks.id, desk: desks.name })
    .from(inbox)
    .innerJoin(desks, eq(desks.id, inbox.desk))
    .where(
      and(
        isNull(inbox.result),
        isNull(desks.archivedAt),
        sql`${inbox.command} ->> 'do' = 'impose' and ${inbox.command} ->> 'id' = ${control}`,
      ),
    );
  const writers = writersIn(await heldLocks(db));
  const pending = waiting.map(({ id, desk }) => ({ desk, running: writers.has(id) }));
  const filled = sql<string>`(select coalesce(sum(${fills.quantity}), 0) from ${fills}
    where ${fills.desk} = ${orders.desk} and ${fills.order} = ${orders.seq})`;
  const rows = await db
    .select({ order: orders, desk: desks.name, classification: eventShapes.classification, filled })
    .from(orders)
    .innerJoin(desks, eq(desks.id, orders.desk))
    .innerJoin(events, and(eq(events.desk, orders.desk), eq(events.seq, orders.seq)))
    .innerJoin(eventShapes, and(eq(eventShapes.desk, events.desk), eq(eventShapes.code, events.shape)))
    .where(eq(orders.control, control))
    .orderBy(orders.desk, orders.seq);
  const shown = rows.filter(({ classification }) => clears(clearance, classification as Classification));
  return {
    orders: shown.map(({ desk, filled, order: { seq, decision, symbol, side, quantity, state } }) => ({
      id: formatId(desk, seq),
      desk,
      decision: formatId(desk, decision),
      symbol,
      side,
      quantity,
      filled,
      end: ENDS[state] ?? "cancelled",
    })),
    withheld: rows.length - shown.length,
    pending,
  };
}
