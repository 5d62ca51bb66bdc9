import { skipToken, useQuery } from "@tanstack/react-query";
import { useTRPC } from "@/components/trpc/client";
import type { Job } from "@/server/orchestrator/jobs/jobs";

const POLL_MS = 500;

/** Follows a job until it ends. Undefined while there is no id, or no answer yet. */
export function useJob<Result>(id: string | null | undefined): Job<Result> | undefined {
  const { data } = useQuery(
    useTRPC().jobs.get.queryOptions(id ? { id } : skipToken, {
      refetchInterval: ({ state }) => (state.data?.endedAt || (state.error && !state.data) ? false : POLL_MS),
    }),
  );
  return data as Job<Result> | undefined;
}
