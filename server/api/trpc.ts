import { initTRPC } from "@trpc/server";
import superjson from "superjson";
import type { Access, Permission } from "@/server/auth/roles";
import { admit, type Context } from "./context";
import { publicError } from "./errors";
import { whileAdmitted } from "./live/while-admitted";

const t = initTRPC.context<Context>().meta<{ access: Access }>().create({
  transformer: superjson,
  // Never send a stack trace.
  isDev: false,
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

/** The only way to declare a procedure, so that none goes without saying who may call it. */
export function procedure(access: Permission): typeof signedIn;
export function procedure(access: "public"): typeof open;
export function procedure(access: Access): typeof signedIn | typeof open {
  return (access === "public" ? open : signedIn).meta({ access });
}
