import { dehydrate, HydrationBoundary } from "@tanstack/react-query";
import { createTRPCOptionsProxy } from "@trpc/tanstack-react-query";
import { headers } from "next/headers";
import { cache, type ReactNode } from "react";
import { createContext } from "@/server/api/context";
import { appRouter } from "@/server/api/root";
import { createQueryClient } from "./query-client";

export const requestContext = cache(async () => createContext(await headers()));

/** This request's cache. A page awaits `queryClient().prefetchQuery(trpc.….queryOptions())`, and its screen finds the data. */
export const queryClient = cache(() => createQueryClient());

export const trpc = createTRPCOptionsProxy({ router: appRouter, ctx: requestContext, queryClient });

/** Hands the browser what has been prefetched. */
export function Hydrated({ children }: { children: ReactNode }): ReactNode {
  return <HydrationBoundary state={dehydrate(queryClient())}>{children}</HydrationBoundary>;
}
