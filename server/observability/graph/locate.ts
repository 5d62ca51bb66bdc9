import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { desks } from "@/db/schema/desks";
import type { DeskEvent } from "@/server/mesh/event";
import { type DeskKey, EventStore } from "@/server/mesh/event-store";
import { parseId } from "@/server/mesh/ids";
import { CountersignError } from "@/server/platform/errors";

export interface Located {
  desk: DeskKey;
  store: EventStore;
  event: DeskEvent;
}

/** Finds the event with this id. A fill's id is its order's, then a slash and a number. */
export async function locate(db: Database, id: string): Promise<Located> {
  const parsed = parseId(id.replace(/\/\d+\s*$/, ""));
  if (!parsed)
    throw new CountersignError("invalid", "An id is a desk's name, a dot and a number, such as council.1204.");
  const [desk] = await db.select({ id: desks.id, name: desks.name }).from(desks).where(eq(desks.name, parsed.desk));
  if (!desk) throw new CountersignError("not-found", `There is no desk named ${parsed.desk}.`);
  const store = new EventStore(db, desk);
  const [found] = await store.bySeq([parsed.seq]);
  if (!found) throw new CountersignError("not-found", `The desk ${desk.name} has no event ${parsed.seq}.`);
  return { desk, store, event: found.event };
}
