import { procedure, router } from "@/server/api/trpc";
import { deskListings } from "@/server/orchestrator/views/desk-list";

export const desksRouter = router({
  list: procedure("read").query(({ ctx }) => deskListings(ctx.db)),
});
