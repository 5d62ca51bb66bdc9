import { type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { Answer } from "@/server/api/live/answers";
import { unpack } from "@/server/api/live/packing";
import { watchedIn } from "./use-watched";

/** The rest between two rounds of asking, which keeps a busy desk from occupying the server with one tab. */
const REST_MS = 500;
/** For this long after an act, an answer from the stream may have been read before it. */
const ACT_SETTLES_MS = 3_000;
/** As the server writes it. */
const ANY_DESK = "*";

interface Message {
  desks: string[];
  answers: Answer[];
  spreadMs: number;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

function hasJustActed(cache: QueryClient): boolean {
  const acts = cache.getMutationCache().getAll();
  return acts.some(({ state }) => state.status === "pending" || Date.now() - state.submittedAt < ACT_SETTLES_MS);
}

/** A request that is still under way could bring an older answer. */
async function show(cache: QueryClient, query: Query, packed: string): Promise<void> {
  await query.cancel({ revert: true });
  cache.setQueryData(query.queryKey, unpack(packed));
}

/**
 * Returns a function that shows a message's answers, and asks again for the live queries that it leaves unanswered.
 * One whose `meta` names a `desk` ignores the other desks' commits. With no message, it asks for them all.
 */
export function useRefresher(): (message?: Message) => void {
  const cache = useQueryClient();
  const [refresh] = useState(() => {
    const stale = new Set<Query>();
    const received: Answer["packed"][] = [];
    let busy = false;

    async function askAgain(spreadMs: number): Promise<void> {
      busy = true;
      while (stale.size > 0) {
        await sleep(Math.random() * spreadMs);
        const reading = cache.invalidateQueries({ predicate: (query) => stale.has(query) });
        stale.clear();
        await reading;
        await sleep(REST_MS);
      }
      busy = false;
    }

    return ({ desks, answers, spreadMs }: Message = { desks: [ANY_DESK], answers: [], spreadMs: 0 }): void => {
      for (const { index, packed } of answers) if (packed !== undefined) received[index] = packed;
      const watched = hasJustActed(cache) ? undefined : watchedIn(cache);
      for (const query of cache.getQueryCache().getAll()) {
        const { live, desk } = query.meta ?? {};
        if (!live || !desks.some((name) => !desk || name === desk || name === ANY_DESK)) continue;
        const own = watched?.get(query);
        const answer = answers.find(({ path, input }) => path === own?.path && input === own.input);
        const packed = answer && received[answer.index];
        if (packed) void show(cache, query, packed);
        else stale.add(query);
      }
      if (!busy) void askAgain(spreadMs);
    };
  });
  return refresh;
}
