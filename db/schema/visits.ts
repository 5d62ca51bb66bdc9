import { integer, numeric, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { instant, int8 } from "./columns";

/** Where a desk stood when a person last had its overview open. */
export const visits = pgTable(
  "visits",
  {
    person: uuid().notNull(),
    desk: integer().notNull(),
    seq: int8().notNull(),
    nav: numeric().notNull(),
    at: instant().notNull(),
  },
  (table) => [primaryKey({ columns: [table.person, table.desk] })],
);
