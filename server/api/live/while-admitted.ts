import { TRPCError } from "@trpc/server";
import DataLoader from "dataloader";
import type { Database } from "@/db/client";
import { admit, type Context } from "@/server/api/context";
import { publicError } from "@/server/api/errors";
import type { Access } from "@/server/auth/roles";
import { accessOfSessions, type SessionAccess } from "@/server/auth/sessions";
import { memoizeWeakly } from "@/server/platform/memoize";

/** Each query's streams are written in a turn of their own, so that the first need not wait for the last. */
const CHECKED_TOGETHER = 20;

const loaderFor = memoizeWeakly(
  (db: Database) =>
    new DataLoader<string, SessionAccess | null>((ids) => accessOfSessions(db, ids), {
      cache: false,
      maxBatchSize: CHECKED_TOGETHER,
    }),
);

/** Streams send together, so their checks share queries. */
function accessOf({ db, session }: Context): Promise<SessionAccess | null> | null {
  return session ? loaderFor(db).load(session) : null;
}

/** A stream outlives the check that opened it, so each message is checked anew. */
export async function* whileAdmitted(
  stream: AsyncIterable<unknown>,
  ctx: Context,
  access: Access,
): AsyncIterable<unknown> {
  try {
    for await (const message of stream) {
      if (access !== "public") {
        const { roles, clearance } = admit(await accessOf(ctx), access);
        // Clients reconnect on this code, and the new stream is filtered for the new access.
        if (clearance !== ctx.person?.clearance || roles.join() !== ctx.person.roles.join())
          throw new TRPCError({ code: "SERVICE_UNAVAILABLE" });
      }
      yield message;
    }
  } catch (error) {
    // A stream that stops because its client left has not failed.
    if (!(error instanceof Error && error.name === "AbortError")) throw publicError(error);
  }
}
