"use client";

import { MutationCache, QueryCache, type QueryClient, QueryClientProvider } from "@tanstack/react-query";
import {
  createTRPCClient,
  httpBatchLink,
  httpLink,
  httpSubscriptionLink,
  isTRPCClientError,
  splitLink,
  type TRPCClient,
} from "@trpc/client";
import type { inferRouterOutputs } from "@trpc/server";
import { createTRPCContext } from "@trpc/tanstack-react-query";
import { type ReactNode, useState } from "react";
import superjson from "superjson";
import { MAX_BATCH_CALLS } from "@/server/api/limits";
import type { AppRouter } from "@/server/api/root";
import { signInPath } from "@/server/auth/paths";
import { createQueryClient } from "./query-client";

export type Outputs = inferRouterOutputs<AppRouter>;

const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

export { useTRPC, useTRPCClient };

/** A request that fails before it reaches tRPC, as in an outage, gets its reason in a form that tRPC cannot read. */
async function fetchOrRefusal(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init);
  const { error } = response.status === 503 ? await response.clone().json() : { error: undefined };
  if (typeof error === "string") throw new Error(error);
  return response;
}

function createClient(): TRPCClient<AppRouter> {
  const endpoint = { url: "/api/trpc", transformer: superjson };
  return createTRPCClient<AppRouter>({
    links: [
      splitLink({
        condition: ({ type }) => type === "subscription",
        true: httpSubscriptionLink(endpoint),
        // A batch waits for its slowest call, and a halt must wait for nothing.
        false: splitLink({
          condition: ({ type }) => type === "mutation",
          true: httpLink({ ...endpoint, fetch: fetchOrRefusal }),
          false: httpBatchLink({ ...endpoint, fetch: fetchOrRefusal, maxItems: MAX_BATCH_CALLS, maxURLLength: 8_000 }),
        }),
      }),
    ],
  });
}

function leaveIfSignedOut(error: Error): void {
  if (isTRPCClientError(error) && error.data?.code === "UNAUTHORIZED") {
    location.assign(signInPath(location.pathname + location.search));
  }
}

function createCache(): QueryClient {
  const cache: QueryClient = createQueryClient({
    queryCache: new QueryCache({
      onError(error) {
        // A password change is between sessions for a moment. Every query runs again when it ends.
        if (cache.isMutating() === 0) leaveIfSignedOut(error);
      },
    }),
    mutationCache: new MutationCache({
      onError: leaveIfSignedOut,
      // Whatever is on screen is read again after an act, so that no screen has to list what it changed.
      onSettled: () => void cache.invalidateQueries(),
    }),
  });
  return cache;
}

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [cache] = useState(createCache);
  const [client] = useState(createClient);
  return (
    <QueryClientProvider client={cache}>
      <TRPCProvider trpcClient={client} queryClient={cache}>
        {children}
      </TRPCProvider>
    </QueryClientProvider>
  );
}
