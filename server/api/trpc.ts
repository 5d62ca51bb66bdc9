import { initTRPC, TRPCError } from "@trpc/server";
import superjson from "superjson";
import type { Access, Permission } from "@/server/auth/roles";
import { personOfSession } from "@/server/auth/sessions";
import { admit, type Context } from "./context";
import { publicError } from "./errors";

const t = initTRPC
  .context<Context>()
  .meta<{ access: Access }>()
  .create({
    transformer: superjson,
    // Never send a stack trace.
    isDev: false,
    sse: { ping: { enabled: true, intervalMs: 3_000 }, client: { reconnectAfterInactivityMs: 8_000 } },
  });

export const router = t.router;

const open = t.procedure.use(async ({ ctx, meta, type, next }) => {
  const result = await next();
  if (!result.ok) throw publicError(result.error);
  if (type !== "subscription") return result;
  return { ...result, data: whileAdmitted(result.data as AsyncIterable<unknown>, ctx, meta?.access ?? "read") };
});

const signedIn = open.use(({ ctx, meta, next }) =>
  next({ ctx: { person: admit(ctx.person, meta?.access as Permission) } }),
);

/** A stream outlives the check that opened it, so each message is checked anew. */
async function* whileAdmitted(stream: AsyncIterable<unknown>, ctx: Context, access: Access): AsyncIterable<unknown> {
  try {
    for await (const message of stream) {
      if (access !== "public") {
        const person = admit(await personOfSession(ctx.db, ctx.session), access);
        // Clients reconnect on this code, and the new stream is filtered for the new clearance.
        if (person.clearance !== ctx.person?.clearance) throw new TRPCError({ code: "SERVICE_UNAVAILABLE" });
      }
      yield message;
    }
  } catch (error) {
    // A stream that stops because its client left has not failed.
    if (!(error instanceof Error && error.name === "AbortError")) throw publicError(error);
  }
}

/** The only way to declare a procedure, so that none goes without saying who may call it. */
export function procedure(access: Permission): typeof signedIn;
export function procedure(access: "public"): typeof open;
export function procedure(access: Access): typeof signedIn | typeof open {
  return (access === "public" ? open : signedIn).meta({ access });
}
