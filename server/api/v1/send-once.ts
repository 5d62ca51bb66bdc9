import { and, eq, sql } from "drizzle-orm";
import { idempotencyKeys } from "@/db/schema/agent-tokens";
import { inbox } from "@/db/schema/inbox";
import { untilCommitted } from "@/server/orchestrator/changes";
import { COMMANDED } from "@/server/orchestrator/channels";
import type { Command } from "@/server/orchestrator/commands";
import { resultOf, withdraw } from "@/server/orchestrator/inbox";
import { CountersignError, required } from "@/server/platform/errors";
import type { Call } from "./operation";

export const TAKE_WITHIN_MS = 10_000;

/** One statement, so that the key and its command commit together in one round trip. */
async function leave(call: Call, command: Command): Promise<number> {
  const { db, bearer, once } = call;
  const { desk, token } = bearer;
  const [left] = await db.execute<{ id: string }>(sql`
    with next as (select nextval(pg_get_serial_sequence('inbox', 'id')) as id),
    claimed as (${
      once
        ? sql`insert into ${idempotencyKeys} (token, key, fingerprint, command)
              select ${token}, ${once.key}, decode(${once.fingerprint}, 'hex'), id from next
              on conflict do nothing returning command as id`
        : sql`select id from next`
    })
    insert into ${inbox} (id, desk, command, urgent) overriding system value
    select id, ${desk.id}, ${JSON.stringify(command)}, false from claimed
    returning id, pg_notify(${COMMANDED}, ${desk.name})`);
  if (left) return Number(left.id);

  const { key, fingerprint } = required(once, "key");
  const [first] = await db
    .select()
    .from(idempotencyKeys)
    .where(and(eq(idempotencyKeys.token, token), eq(idempotencyKeys.key, key)));
  if (!first) return leave(call, command);
  if (first.fingerprint === fingerprint) return first.command;
  throw new CountersignError("conflict", "This idempotency key was used with another body.");
}

/**
 * Sends a command that is not urgent to the token's desk, and returns the range of events that it committed.
 * A repeat under the call's key gets the first result. A refusal did nothing, so it frees the key.
 */
export async function sendOnce(call: Call, command: Command): Promise<{ first: number; last: number }> {
  const { db, bearer, once } = call;
  const id = await leave(call, command);
  const taken = await untilCommitted(db, bearer.desk.name, () => resultOf(db, id, 0), TAKE_WITHIN_MS);
  const message = `The desk ${bearer.desk.name} did not take this in, and nothing was done. Send it again.`;
  const result = taken ?? (await withdraw(db, id, message));
  if (result.ok) return result;
  if (once) {
    const { token, key, command: left } = idempotencyKeys;
    await db.delete(idempotencyKeys).where(and(eq(token, bearer.token), eq(key, once.key), eq(left, id)));
  }
  throw new CountersignError(result.code, result.message);
}
