import { procedure, router } from "@/server/api/trpc";
import { importUploadJob, previewUploadJob } from "@/server/orchestrator/jobs/import-jobs";
import { startJob } from "@/server/orchestrator/jobs/jobs";
import { uploadRequest } from "@/server/orchestrator/manage/uploads";
import { storedSeries } from "@/server/trading/imports/imported";

/** Both mutations return a job's id. */
export const importsRouter = router({
  series: procedure("read").query(({ ctx }) => storedSeries(ctx.db)),

  preview: procedure("prices.import")
    .input(uploadRequest)
    .mutation(({ ctx, input }) => startJob(ctx.db, previewUploadJob, input, { by: ctx.person })),

  store: procedure("prices.import")
    .input(uploadRequest)
    .mutation(({ ctx: { db, person }, input }) =>
      startJob(db, importUploadJob, { ...input, by: person.id }, { by: person }),
    ),
});
