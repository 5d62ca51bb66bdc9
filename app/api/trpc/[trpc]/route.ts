import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import { MAX_BATCH_CALLS } from "@/server/api/limits";
import { appRouter } from "@/server/api/root";
import { route } from "@/server/api/route";

// Each procedure names its own permission.
export const GET = route("public", (req, ctx) =>
  fetchRequestHandler({
    req,
    endpoint: "/api/trpc",
    router: appRouter,
    maxBatchSize: MAX_BATCH_CALLS,
    createContext: () => ctx,
    responseMeta: () => ({ headers: new Headers({ "cache-control": "no-store, no-transform" }) }),
  }),
);
export const POST = GET;
