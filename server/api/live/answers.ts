import { type AnyTRPCRouter, callTRPCProcedure } from "@trpc/server";
import superjson from "superjson";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Context } from "@/server/api/context";
import { MAX_WATCHED } from "@/server/api/limits";
import type { Person } from "@/server/auth/people";
import type { Round } from "@/server/orchestrator/changes";
import { ANY_DESK } from "@/server/orchestrator/channels";
import { CountersignError } from "@/server/platform/errors";

const watchedSchema = z.object({
  path: z.string().max(100),
  /** As JSON. Left out for a query that takes none. */
  input: z.string().max(2_000).optional(),
  /** Set where no other desk's commit can change the answer. */
  desk: z.string().max(200).optional(),
});

/** The queries on a screen that follow commits. */
export const watchListSchema = z.array(watchedSchema).max(MAX_WATCHED).default([]);

export type Watched = z.infer<typeof watchedSchema>;

export interface Answer extends Watched {
  /** In superjson. Null if the reader must ask for themselves: the answer is theirs alone, or a refusal. */
  json: string | null;
}

type Access = Pick<Person, "roles" | "clearance">;

/** Stands for everyone with this access. A query that asks who it is fails, so no person's own answer can be shared. */
function anyoneWith({ roles, clearance }: Access): Person {
  const get = (): never => {
    throw new CountersignError("forbidden", "This answer cannot be shared.");
  };
  const secret = { get, enumerable: true };
  return Object.defineProperties({ roles, clearance }, { id: secret, name: secret, email: secret }) as Person;
}

async function read(router: AnyTRPCRouter, db: Database, access: Access, { path, input }: Watched): Promise<string> {
  const ctx: Context = { db, person: anyoneWith(access), session: undefined, client: "" };
  const parsed: unknown = input && JSON.parse(input);
  const getRawInput = async (): Promise<unknown> => parsed;
  const call = { router, ctx, path, getRawInput, type: "query", signal: undefined, batchIndex: 0 } as const;
  return superjson.stringify(await callTRPCProcedure(call));
}

const readings = new WeakMap<Round, Map<string, Promise<string | null>>>();

/** Reads what these desks may have changed. Within a round, each answer is read once for all with the same access. */
export function answersTo(
  watched: Watched[],
  { desks, round }: { desks: string[]; round: Round },
  { router, db, access }: { router: AnyTRPCRouter; db: Database; access: Access },
): Promise<Answer[]> {
  const shared = readings.get(round) ?? new Map<string, Promise<string | null>>();
  readings.set(round, shared);
  const due = watched.filter(({ desk }) => desks.some((name) => !desk || name === desk || name === ANY_DESK));
  return Promise.all(
    due.map(async (query) => {
      const key = JSON.stringify([query.path, query.input, access.roles, access.clearance]);
      const reading = shared.get(key) ?? read(router, db, access, query).catch(() => null);
      shared.set(key, reading);
      return { ...query, json: await reading };
    }),
  );
}
