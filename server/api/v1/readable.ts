import { and, eq, gt, inArray, lte } from "drizzle-orm";
import { eventShapes, events } from "@/db/schema/events";
import { VotedAhead } from "@/server/agents/outside/events";
import { clears } from "@/server/mesh/classification";
import { type DeskEvent, type EventRef, refOf } from "@/server/mesh/event";
import { EventStore } from "@/server/mesh/event-store";
import { parseId } from "@/server/mesh/ids";
import { CONTRACTS } from "@/server/orchestrator/contracts";
import type { Bearer } from "@/server/orchestrator/outside/tokens";
import { memoizeWeakly } from "@/server/platform/memoize";
import { barrierTo, type SpaceName } from "@/server/workspace/space";
import type { Caller } from "./operation";
import { badFields } from "./refusal";

type Envelope = Pick<DeskEvent, "source" | "type" | "space" | "domain" | "classification" | "hypothetical">;

/** What a subscription in its space could get. Another's vote stays secret, as the proposal may be yet to come. */
function mayRead({ agent, space, clearance }: Bearer, event: Envelope): boolean {
  if (event.hypothetical || !clears(clearance, event.classification)) return false;
  if (event.source === agent) return true;
  return event.type !== VotedAhead.name && !barrierTo(CONTRACTS, event.space as SpaceName, space, event.domain);
}

const storesOf = memoizeWeakly((_db: Caller["db"]) => new Map<number, EventStore>());

/** Kept between calls, which saves reading the desk's shapes each time. */
export function storeOf({ db, bearer: { desk } }: Caller): EventStore {
  return storesOf(db).getOrInsertComputed(desk.id, () => new EventStore(db, desk));
}

/** The event with this id on the token's desk, whether or not the token may read it. */
export async function eventAt(caller: Caller, id: string): Promise<DeskEvent | undefined> {
  const parsed = parseId(id);
  return parsed?.desk === caller.bearer.desk.name ? (await storeOf(caller).bySeq([parsed.seq]))[0]?.event : undefined;
}

export async function readableBetween(
  caller: Caller,
  { after, through, type, limit }: { after: number; through: number; type?: string; limit: number },
): Promise<DeskEvent[]> {
  const { db, bearer } = caller;
  const shapes = await db.select().from(eventShapes).where(eq(eventShapes.desk, bearer.desk.id));
  const codes = shapes
    .filter((shape) => mayRead(bearer, shape as Envelope) && shape.type === (type ?? shape.type))
    .map(({ code }) => code);
  const wanted = and(gt(events.seq, after), lte(events.seq, through), inArray(events.shape, codes));
  return (await storeOf(caller).read(wanted, limit)).map(({ event }) => event);
}

/** One message for an event that is missing and one that is withheld, so that a refusal reveals nothing. */
export async function parentsNamed(caller: Caller, ids: readonly string[]): Promise<EventRef[]> {
  const found = await Promise.all(ids.map((id) => eventAt(caller, id)));
  const readable = found.map((event) => (event && mayRead(caller.bearer, event) ? event : undefined));
  const refused = readable.flatMap((event, index) =>
    event ? [] : [[`causedBy.${index}`, "There is no such event that this agent may read"]],
  );
  if (refused.length > 0) throw badFields(Object.fromEntries(refused));
  return [...new Map(readable.flatMap((event) => (event ? [[event.seq, refOf(event)] as const] : []))).values()];
}
