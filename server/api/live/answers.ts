import { type AnyTRPCRouter, callTRPCProcedure } from "@trpc/server";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Context } from "@/server/api/context";
import { MAX_WATCHED } from "@/server/api/limits";
import type { Person } from "@/server/auth/people";
import type { SessionAccess } from "@/server/auth/sessions";
import type { Change, Round } from "@/server/orchestrator/changes";
import { ANY_DESK } from "@/server/orchestrator/channels";
import { CountersignError } from "@/server/platform/errors";
import { memoizeWeakly } from "@/server/platform/memoize";
import { pack } from "./packing";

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

export interface Answer extends Omit<Watched, "desk"> {
  /** Its place in the watch list. */
  index: number;
  /** Null if the reader must ask for themselves, as the answer is theirs alone or a refusal. Left out if it is as last sent. */
  packed?: string | null;
}

interface Source {
  router: AnyTRPCRouter;
  db: Database;
  access: SessionAccess;
}

/** Stands for everyone with this access. A query that asks who it is fails, so no person's own answer can be shared. */
function anyoneWith({ roles, clearance }: SessionAccess): Person {
  const get = (): never => {
    throw new CountersignError("forbidden", "This answer cannot be shared.");
  };
  const secret = { get, enumerable: true };
  return Object.defineProperties({ roles, clearance }, { id: secret, name: secret, email: secret }) as Person;
}

async function read({ router, db, access }: Source, { path, input }: Watched): Promise<string> {
  const ctx: Context = { db, person: anyoneWith(access), session: undefined, client: "" };
  const parsed: unknown = input && JSON.parse(input);
  const getRawInput = async (): Promise<unknown> => parsed;
  const call = { router, ctx, path, getRawInput, type: "query", signal: undefined, batchIndex: 0 } as const;
  return pack(await callTRPCProcedure(call));
}

const readingsOf = memoizeWeakly((_round: Round) => new Map<string, Promise<string | null>>());

/** Within a round, each answer is read once for all with the same access. */
function readOnce(round: Round, source: Source, query: Watched): Promise<string | null> {
  const shared = readingsOf(round);
  const key = JSON.stringify([query.path, query.input, source.access.roles, source.access.clearance]);
  const reading = shared.get(key) ?? read(source, query).catch(() => null);
  shared.set(key, reading);
  return reading;
}

/** For one stream: returns a function that answers the watched queries which a change may concern. */
export function answerer(source: Source, watched: Watched[]): (change: Omit<Change, "readers">) => Promise<Answer[]> {
  const sent: (string | null)[] = [];
  return ({ desks, round }) =>
    Promise.all(
      [...watched.entries()]
        .filter(([, { desk }]) => desks.some((name) => !desk || name === desk || name === ANY_DESK))
        .map(async ([index, { path, input }]) => {
          const packed = await readOnce(round, source, { path, input });
          const isSame = packed === sent[index];
          sent[index] = packed;
          return { index, path, ...(input && { input }), ...(!isSame && { packed }) };
        }),
    );
}
