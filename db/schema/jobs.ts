import { index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns";

export interface JobProgress {
  done: number;
  total: number;
  /** What it is at, in a few words. */
  note?: string;
}

/** What people see of long work. pg-boss queues it, in a schema of its own and under the same id. */
export const jobs = pgTable(
  "jobs",
  {
    id: uuid().primaryKey().defaultRandom(),
    kind: text().notNull(),
    queue: text().notNull(),
    /** What it works on, such as a desk's name. */
    subject: text(),
    input: json().notNull(),
    startedBy: text().notNull(),
    /** Its starter's, which it takes to read the result. */
    clearance: text().notNull(),
    state: text({ enum: ["queued", "running", "done", "failed", "cancelled"] })
      .notNull()
      .default("queued"),
    progress: json().$type<JobProgress>(),
    result: json(),
    error: text(),
    createdAt: instant().notNull().defaultNow(),
    cancelledAt: instant(),
    endedAt: instant(),
  },
  (table) => [index("jobs_by_subject").on(table.kind, table.subject, table.createdAt)],
);
