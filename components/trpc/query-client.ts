import { environmentManager, QueryClient, type QueryClientConfig } from "@tanstack/react-query";
import { isTRPCClientError } from "@trpc/client";
import superjson from "superjson";

/** Asking again cannot change a refusal, but may get past a dropped connection. A page's render has no connection to drop. */
function shouldRetry(failures: number, error: Error): boolean {
  const refused = isTRPCClientError(error) && error.data?.httpStatus < 500;
  return !environmentManager.isServer() && !refused && failures < 2;
}

export function createQueryClient(caches: Omit<QueryClientConfig, "defaultOptions"> = {}): QueryClient {
  return new QueryClient({
    ...caches,
    defaultOptions: {
      // The browser may call itself offline while a server on the same machine is in reach.
      // An act must also never be held back and sent later.
      queries: { staleTime: 5_000, retry: shouldRetry, networkMode: "always" },
      mutations: { networkMode: "always" },
      dehydrate: { serializeData: superjson.serialize },
      hydrate: { deserializeData: superjson.deserialize },
    },
  });
}
