import { integer, json, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";

/** Where a desk stood at a moment of the wall clock. */
export interface Sighting {
  at: number;
  seq: number;
  date: string;
  nav: string;
}

/** When each person last had each desk's overview open. */
export const visits = pgTable(
  "visits",
  {
    person: uuid().notNull(),
    desk: integer().notNull(),
    latest: json().$type<Sighting>().notNull(),
    /** The end of the visit before the latest. */
    previous: json().$type<Sighting>(),
  },
  (table) => [primaryKey({ columns: [table.person, table.desk] })],
);
