import { sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { ANY_DESK } from "@/server/mesh/ids";

/** NOTIFY channels. Each payload is a desk's name. */
export const COMMITTED = "desk_committed";
export const COMMANDED = "desk_commanded";

/** The first key of each advisory lock. The second is a desk's id. */
export const WRITER_LOCK = 7001;
export const SEND_LOCK = 7002;

/** The second key is one of `WORKER_FLAGS`. */
export const WORKER_LOCK = 7003;

/** The second key is a hash of the job's id and the time it was taken. */
export const JOB_LOCK = 7010;

/** Tells open consoles, once `tx` commits, of a change that no desk's own commit announces. */
export async function notifyChanged(tx: Database | Transaction): Promise<void> {
  await tx.execute(sql`select pg_notify(${COMMITTED}, ${ANY_DESK})`);
}
