import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, sql } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { inbox } from "@/db/schema/inbox";
import type { DeskKey } from "@/server/mesh/event-store";
import { CountersignError, required } from "@/server/platform/errors";
import { COMMANDED, SEND_LOCK } from "./channels";
import type { Command, CommandResult } from "./commands";

/** Each of these can turn a yes into a no, so no order may be sent past one. */
const URGENT: readonly Command["do"][] = ["impose", "load-policy", "set-mode", "set-level", "restrain", "revoke-agent"];

export function isUrgent(command: Command): boolean {
  return URGENT.includes(command.do);
}

const RESULT_TIMEOUT_MS = 10_000;

/** Leaves a command for the desk's writer, and returns its id. It waits for no writer, only for a send that is just beginning. */
export async function enqueue(tx: Transaction, desk: DeskKey, command: Command): Promise<number> {
  const urgent = isUrgent(command);
  if (urgent) await tx.execute(sql`select pg_advisory_xact_lock_shared(${SEND_LOCK}, ${desk.id})`);
  const [row] = await tx.insert(inbox).values({ desk: desk.id, command, urgent }).returning({ id: inbox.id });
  await tx.execute(sql`select pg_notify(${COMMANDED}, ${desk.name})`);
  return required(row, "command").id;
}

/** False if it has a result already. So of the writer that takes a command and the sender that withdraws it, one wins. */
export async function recordResult(db: Database | Transaction, id: number, result: CommandResult): Promise<boolean> {
  const { count } = await db
    .update(inbox)
    .set({ result })
    .where(and(eq(inbox.id, id), isNull(inbox.result)));
  return count > 0;
}

/** Null if no writer took the command in time. It stays in the inbox. */
export async function resultOf(db: Database, id: number, timeoutMs = RESULT_TIMEOUT_MS): Promise<CommandResult | null> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 4; ; pauseMs = Math.min(pauseMs * 1.5, 200)) {
    const [row] = await db.select({ result: inbox.result }).from(inbox).where(eq(inbox.id, id));
    if (row?.result || Date.now() >= deadline) return (row?.result ?? null) as CommandResult | null;
    await sleep(pauseMs);
  }
}

/** Takes back a command that no writer took in time. The result is the writer's, if it got there first after all. */
export async function withdraw(db: Database, id: number, message: string): Promise<CommandResult> {
  await recordResult(db, id, { ok: false, code: "unavailable", message });
  return required(await resultOf(db, id, 0), "result");
}

/** Sends a command and waits until it is committed. Throws the desk's reason if it is refused. */
export async function sendCommand(
  db: Database,
  desk: DeskKey,
  command: Command,
): Promise<{ first: number; last: number }> {
  return awaitCommand(db, desk.name, await db.transaction((tx) => enqueue(tx, desk, command)));
}

/** The same wait, for a command that was enqueued along with other changes. */
export async function awaitCommand(db: Database, desk: string, id: number): Promise<{ first: number; last: number }> {
  const result = await resultOf(db, id);
  if (!result)
    throw new CountersignError("unavailable", `The desk ${desk} is not running. It will take this in when it starts.`);
  if (!result.ok) throw new CountersignError(result.code, result.message);
  return result;
}
