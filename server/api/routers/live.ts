import { procedure, router } from "@/server/api/trpc";
import { changes } from "@/server/orchestrator/changes";

export const liveRouter = router({
  /** Says only that something changed, so nothing in it needs withholding. */
  changes: procedure("read").subscription(({ ctx, signal }) => changes(ctx.db, signal)),
});
