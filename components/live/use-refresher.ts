import { type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { type Answers, concerns, Received } from "@/server/api/live/packing";
import { ANY_DESK } from "@/server/mesh/ids";
import { watchedIn } from "./use-watched";

/** The rest between two rounds of asking, which keeps a busy desk from occupying the server with one tab. */
const REST_MS = 500;
/** For this long after an act, an answer from the stream may have been read before it. */
const ACT_SETTLES_MS = 3_000;

interface Message {
  desks: string[];
  answers?: Answers;
  spreadMs: number;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

function hasJustActed(cache: QueryClient): boolean {
  const acts = cache.getMutationCache().getAll();
  return acts.some(({ state }) => state.status === "pending" || Date.now() - state.submittedAt < ACT_SETTLES_MS);
}

/** A request that is still under way could bring an older answer. */
async function show(cache: QueryClient, query: Query, value: unknown): Promise<void> {
  await query.cancel({ revert: true });
  cache.setQueryData(query.queryKey, value);
}

/**
 * Returns a function that shows a message's answers, and asks again for the live queries that it leaves unanswered.
 * One whose `meta` names a `desk` ignores the other desks' commits. With no message, it asks for them all.
 */
export function useRefresher(): (message?: Message) => void {
  const cache = useQueryClient();
  const [refresh] = useState(() => {
    const stale = new Set<Query>();
    const received = new Received();
    // Each tab has its own turn within the spread, and asks once in it.
    const turn = Math.random();
    let busy = false;

    async function askAgain(spreadMs: number): Promise<void> {
      busy = true;
      while (stale.size > 0) {
        await sleep(turn * spreadMs);
        const reading = cache.invalidateQueries({ predicate: (query) => stale.has(query) });
        stale.clear();
        await reading;
        await sleep(Math.max(REST_MS, (1 - turn) * spreadMs));
      }
      busy = false;
    }

    return ({ desks, answers, spreadMs }: Message = { desks: [ANY_DESK], spreadMs: 0 }): void => {
      if (answers) received.take(answers);
      const watched = answers && !hasJustActed(cache) ? watchedIn(cache) : undefined;
      for (const query of cache.getQueryCache().getAll()) {
        const { live, desk } = query.meta ?? {};
        if (!live || !concerns(desks, desk as string | undefined)) continue;
        const own = watched?.get(query);
        const answer = own && received.answerTo(own);
        if (answer) void show(cache, query, answer.value);
        else stale.add(query);
      }
      if (!busy) void askAgain(spreadMs);
    };
  });
  return refresh;
}
