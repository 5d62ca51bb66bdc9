import { TRPCError } from "@trpc/server";
import { z } from "zod";
import type { Database } from "@/db/client";
import { namesOrErased, type Person } from "@/server/auth/people";
import type { Reader } from "@/server/observability/audit/rows";

const day = z.iso
  .date("Give a date as YYYY-MM-DD.")
  .refine((text) => text >= "1900" && text < "9000", "Give a date with its year in four digits.");

export const aLog = z.object({ log: z.string().regex(/^[\w-]{1,48}$/, "Name a desk, or _install.") });
export const aPeriod = aLog.extend({ from: day.optional(), to: day.optional() });

/** For a route, which has no `input` of its own as a procedure has. */
export function parseInput<Input>(schema: z.ZodType<Input>, given: unknown): Input {
  const { data, error } = schema.safeParse(given);
  if (error) throw new TRPCError({ code: "BAD_REQUEST", cause: error });
  return data;
}

export function readerOf(db: Database, { id, clearance }: Person): Reader {
  return { id, clearance, namesOf: (ids) => namesOrErased(db, ids) };
}
