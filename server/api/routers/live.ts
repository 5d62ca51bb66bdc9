import type { AnyTRPCRouter } from "@trpc/server";
import { answerer, watchListSchema } from "@/server/api/live/answers";
import { procedure, router } from "@/server/api/trpc";
import { changes } from "@/server/orchestrator/changes";

/** What a reader must ask for themselves is spread over this long for each open stream, so that they never all ask at once. */
const SPREAD_MS_EACH = 50;

/** `queries` holds what a stream can watch. */
export const liveRouter = (queries: AnyTRPCRouter) =>
  router({
    /** Names the desks that have committed, and brings the watched queries' new answers. */
    changes: procedure("read")
      .input(watchListSchema)
      .subscription(async function* ({ ctx: { db, person }, input, signal }) {
        const answersTo = answerer({ router: queries, db, access: person }, input);
        for await (const change of changes(db, signal)) {
          yield { desks: change.desks, answers: await answersTo(change), spreadMs: change.readers * SPREAD_MS_EACH };
        }
      }),
  });
