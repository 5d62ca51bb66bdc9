import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events } from "@/db/schema/events";
import { namesOf } from "@/server/auth/people";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { ControlImposed, ControlLifted } from "@/server/governance/controls/controls";
import { ModeSet } from "@/server/governance/gates/mode";
import { PolicyLoaded } from "@/server/governance/gates/policy-in-force";
import { LevelSet } from "@/server/governance/trust/autonomy";
import type { Classification } from "@/server/mesh/classification";
import { DeadLettered } from "@/server/mesh/events";
import { formatId } from "@/server/mesh/ids";
import { actorsOf, describeEvent } from "@/server/observability/graph/describe";
import type { Description } from "@/server/observability/graph/wording/wording";
import { ClockSet, DeskCreated } from "@/server/orchestrator/commands";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { recentEvents } from "@/server/orchestrator/views/recent-events";
import { OrderFilled, OrderStored, OrderUnknown } from "@/server/trading/orders/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { IncidentRaised } from "@/server/transactions/incidents";
import { RequestClosed } from "@/server/transactions/outcomes";

const MAX_ITEMS = 30;

const NOTABLE = [
  OrderStored,
  OrderFilled,
  OrderUnknown,
  RequestOpened,
  RequestClosed,
  DecisionClosed,
  IncidentRaised,
  DeadLettered,
  ControlImposed,
  ControlLifted,
  ModeSet,
  PolicyLoaded,
  LevelSet,
  ClockSet,
  DeskCreated,
];

/** Most decisions end in nothing, and a fill has its own line. Only a decision's end has a `result`. */
const IS_NEWS = sql`coalesce(${events.payload} ->> 'result', '') not in ('no-signal', 'held-back', 'no-room', 'no-quorum', 'outvoted', 'filled', 'partly-filled')`;

export interface Happening extends Pick<Description, "title" | "summary" | "tone"> {
  seq: number;
  type: string;
  /** On the desk's clock. */
  time: number;
  symbol: string | null;
  decision: string | null;
}

/** What a person coming on shift would want to hear of, newest first. */
export async function activity(db: Database, desk: DeskRecord, clearance: Classification): Promise<Happening[]> {
  const found = await recentEvents(db, desk, { types: NOTABLE, clearance, limit: MAX_ITEMS, where: IS_NEWS });
  const names = await namesOf(db, found.flatMap(actorsOf));
  return found.map((event) => {
    const { seq, type, time, subject: symbol, decision } = event;
    const { title, summary, tone } = describeEvent(event, names);
    return { seq, type, time, symbol, title, summary, tone, decision: decision ? formatId(desk.name, decision) : null };
  });
}
