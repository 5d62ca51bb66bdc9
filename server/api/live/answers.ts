import { type AnyTRPCRouter, callTRPCProcedure } from "@trpc/server";
import superjson from "superjson";
import { z } from "zod";
import type { Database } from "@/db/client";
import type { Context } from "@/server/api/context";
import { MAX_WATCHED } from "@/server/api/limits";
import type { Person } from "@/server/auth/people";
import type { SessionAccess } from "@/server/auth/sessions";
import type { Change, Round } from "@/server/orchestrator/changes";
import { CountersignError } from "@/server/platform/errors";
import { memoize, memoizeWeakly } from "@/server/platform/memoize";
import { type Answers, concerns, keyOf, pack } from "./packing";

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

interface Reading {
  text: string;
  /** Streams mostly sent the same before, so this too is done once. */
  packedAfter(before: string): string;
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

async function read({ router, db, access }: Source, { path, input }: Watched): Promise<Reading> {
  const ctx: Context = { db, person: anyoneWith(access), session: undefined, client: "" };
  const parsed: unknown = input && JSON.parse(input);
  const getRawInput = async (): Promise<unknown> => parsed;
  const call = { router, ctx, path, getRawInput, type: "query", signal: undefined, batchIndex: 0 } as const;
  const text = superjson.stringify(await callTRPCProcedure(call));
  return { text, packedAfter: memoize((before: string) => pack(text, before)) };
}

const readingsOf = memoizeWeakly((_round: Round) => new Map<string, Promise<Reading | null>>());

/** Within a round, each answer is read once for all with the same access. */
function readOnce(round: Round, source: Source, query: Watched): Promise<Reading | null> {
  const shared = readingsOf(round);
  const key = JSON.stringify([query.path, query.input, source.access.roles, source.access.clearance]);
  const reading = shared.get(key) ?? read(source, query).catch(() => null);
  shared.set(key, reading);
  return reading;
}

/** For one stream: returns a function that answers the watched queries which a change may concern. */
export function answerer(source: Source, watched: Watched[]): (change: Omit<Change, "readers">) => Promise<Answers> {
  const sent = new Map<string, string>();
  let messages = 0;
  return async ({ desks, round }) => {
    const changed: Answers["changed"] = {};
    async function answer(query: Watched): Promise<void> {
      const key = keyOf(query);
      const reading = await readOnce(round, source, query);
      const [before = "", text = ""] = [sent.get(key), reading?.text];
      if (text !== before) changed[key] = reading?.packedAfter(before) ?? null;
      sent.set(key, text);
    }
    await Promise.all(watched.filter(({ desk }) => concerns(desks, desk)).map(answer));
    return { isFirst: messages++ === 0, changed };
  };
}
