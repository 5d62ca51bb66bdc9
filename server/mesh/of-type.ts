import { and, eq, inArray, type SQL } from "drizzle-orm";
import type { Database } from "@/db/client";
import { eventShapes, events } from "@/db/schema/events";
import type { DeskKey } from "./event-store";

/** A condition on `events`: this desk's, of these types, and whose shape meets `where`. */
export async function ofType(
  db: Database,
  desk: DeskKey,
  types: readonly { name: string }[],
  where?: SQL,
): Promise<SQL | undefined> {
  const names = types.map(({ name }) => name);
  const shapes = await db
    .select({ code: eventShapes.code })
    .from(eventShapes)
    .where(and(eq(eventShapes.desk, desk.id), inArray(eventShapes.type, names), where));
  const codes = shapes.map(({ code }) => code);
  return and(eq(events.desk, desk.id), inArray(events.shape, codes));
}
