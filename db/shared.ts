import type { Database } from "./client";
import { openDatabase } from "./connect";

const holder = globalThis as { countersignDatabase?: Promise<Database> };

/** The process's one pool. It lives on globalThis, since Next.js loads several copies of this module. */
export function sharedDatabase(): Promise<Database> {
  holder.countersignDatabase ??= openDatabase().catch((error: unknown) => {
    holder.countersignDatabase = undefined;
    throw error;
  });
  return holder.countersignDatabase;
}
