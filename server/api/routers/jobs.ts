import { z } from "zod";
import { admit } from "@/server/api/context";
import { procedure, router } from "@/server/api/trpc";
import { cancelJob, jobRow, readJob } from "@/server/orchestrator/jobs/jobs";

const aJob = z.object({ id: z.uuid() });

export const jobsRouter = router({
  get: procedure("read")
    .input(aJob)
    .query(({ ctx, input }) => readJob(ctx.db, input.id, ctx.person.clearance)),

  /** Anybody may cancel a job of their own. */
  cancel: procedure("read")
    .input(aJob)
    .mutation(async ({ ctx: { db, person }, input }) => {
      if ((await jobRow(db, input.id)).startedBy !== person.id) admit(person, "operate");
      await cancelJob(db, input.id);
    }),
});
