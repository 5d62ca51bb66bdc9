import { notifyManager, type Query, type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useCallback, useMemo, useSyncExternalStore } from "react";
import { MAX_WATCHED } from "@/server/api/limits";
import type { Watched } from "@/server/api/live/answers";

type TrpcKey = [path: string[], rest?: { input?: unknown; type?: string }];

/** The live queries on screen whose answers the stream can bring, which leaves out lists that grow by pages. */
export function watchedIn(cache: QueryClient): Map<Query, Watched> {
  const onScreen = cache.getQueryCache().findAll({ type: "active", predicate: ({ meta }) => meta?.live === true });
  const watched = onScreen.flatMap((query): [Query, Watched][] => {
    const [path, { input, type } = {}] = query.queryKey as TrpcKey;
    const desk = query.meta?.desk as string | undefined;
    return type === "query" ? [[query, { path: path.join("."), input: JSON.stringify(input), desk }]] : [];
  });
  return new Map(watched.slice(0, MAX_WATCHED));
}

export function useWatched(): Watched[] {
  const cache = useQueryClient();
  const text = useSyncExternalStore(
    useCallback((notify) => cache.getQueryCache().subscribe(notifyManager.batchCalls(notify)), [cache]),
    () => JSON.stringify([...watchedIn(cache).values()]),
    () => "[]",
  );
  return useMemo(() => JSON.parse(text), [text]);
}
