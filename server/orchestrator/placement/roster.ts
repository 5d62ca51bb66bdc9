import { sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { WORKER_LOCK, WRITER_LOCK } from "@/server/orchestrator/channels";

/**
 * What a worker tells the others, each by holding an advisory lock. A lock needs no room on the disk, and goes when
 * its process does. One worker at a time can hold `liveFeeds`.
 */
const WORKER_FLAGS = { present: 0, liveFeeds: 1, diskFull: 2 } as const;

export type WorkerFlag = keyof typeof WORKER_FLAGS;

export interface Post {
  id: number;
  name: string;
  lastSeq: number;
  isLive: boolean;
  hasCommands: boolean;
  writer: string | null;
}

/** Who runs what. Workers go by the name of their sessions. */
export interface Roster {
  me: string;
  flags: Record<WorkerFlag, string[]>;
  /** The paper desks that are not archived. */
  posts: Post[];
}

interface HeldLock {
  kind: number;
  key: number;
  holder: string;
}

export async function heldLocks(db: Database | Transaction): Promise<HeldLock[]> {
  return db.execute<HeldLock & Record<string, unknown>>(sql`
    select classid::int as kind, objid::int as key, application_name as holder
    from pg_locks join pg_stat_activity using (pid)
    where locktype = 'advisory' and granted and classid in (${WRITER_LOCK}, ${WORKER_LOCK}) and objsubid = 2
      and datname = current_database()`);
}

export function flagsIn(locks: readonly HeldLock[]): Roster["flags"] {
  const holders = (flag: WorkerFlag): string[] =>
    locks.filter(({ kind, key }) => kind === WORKER_LOCK && key === WORKER_FLAGS[flag]).map(({ holder }) => holder);
  return { present: holders("present"), liveFeeds: holders("liveFeeds"), diskFull: holders("diskFull") };
}

/** By desk id. */
export function writersIn(locks: readonly HeldLock[]): Map<number, string> {
  return new Map(locks.filter(({ kind }) => kind === WRITER_LOCK).map(({ key, holder }) => [key, holder]));
}

export async function readRoster(db: Database): Promise<Roster> {
  const locks = await heldLocks(db);
  const writers = writersIn(locks);
  const open = await db.execute<Omit<Post, "writer">>(sql`
    select id, name, last_seq::float as "lastSeq", config->'feed'->>'kind' = 'live' as "isLive",
      exists (select from inbox where desk = desks.id and result is null) as "hasCommands"
    from desks where kind = 'paper' and archived_at is null order by id`);
  return {
    me: String(db.$client.options.connection.application_name),
    flags: flagsIn(locks),
    posts: open.map((desk) => ({ ...desk, writer: writers.get(desk.id) ?? null })),
  };
}

/** Says whether it is raised now. Raise it only while it is down, since Postgres counts each time. */
export async function raiseFlag(session: Database, flag: WorkerFlag): Promise<boolean> {
  const lock = sql.raw(flag === "liveFeeds" ? "pg_try_advisory_lock" : "pg_try_advisory_lock_shared");
  return (await session.execute(sql`select where ${lock}(${WORKER_LOCK}, ${WORKER_FLAGS[flag]})`)).count > 0;
}

export async function lowerFlag(session: Database, flag: Exclude<WorkerFlag, "liveFeeds">): Promise<void> {
  await session.execute(sql`select pg_advisory_unlock_shared(${WORKER_LOCK}, ${WORKER_FLAGS[flag]})`);
}
