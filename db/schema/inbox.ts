import { isNull } from "drizzle-orm";
import { boolean, index, integer, json, pgTable } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

/** Commands for a desk's writer, which may be another process. Each gets its result in the commit that takes it. */
export const inbox = pgTable(
  "inbox",
  {
    id: int8().primaryKey().generatedAlwaysAsIdentity(),
    desk: integer().notNull(),
    command: json().notNull(),
    /** No order is sent while it waits. */
    urgent: boolean().notNull(),
    sentAt: instant().notNull().defaultNow(),
    result: json(),
  },
  (table) => [index("inbox_waiting").on(table.desk, table.id).where(isNull(table.result))],
);
