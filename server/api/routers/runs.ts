import { z } from "zod";
import { aDesk } from "@/server/api/inputs";
import { procedure, router } from "@/server/api/trpc";
import { traderDashboard } from "@/server/orchestrator/runs/dashboard";
import { listRuns, runFiltersSchema } from "@/server/orchestrator/runs/list";
import { runRecord } from "@/server/orchestrator/runs/record";
import { replayRun } from "@/server/orchestrator/runs/replay";
import { startRun } from "@/server/orchestrator/runs/start";
import { assertSeesAccounts } from "@/server/orchestrator/views/clearance";

/** Every prompt holds the account. */
const cleared = procedure("read").use(({ ctx, next }) => {
  assertSeesAccounts(ctx.person.clearance);
  return next();
});

const ofRun = cleared.input(z.object({ id: z.string().max(200) }));

export const runsRouter = router({
  dashboard: cleared
    .input(runFiltersSchema.pick({ kind: true }))
    .query(({ ctx, input }) => traderDashboard(ctx.db, input.kind)),

  list: cleared.input(runFiltersSchema).query(({ ctx, input }) => listRuns(ctx.db, ctx.person.clearance, input)),

  get: ofRun.query(({ ctx, input }) => runRecord(ctx.db, ctx.person.clearance, input.id)),

  replay: ofRun.query(async ({ ctx, input }) => replayRun(await runRecord(ctx.db, ctx.person.clearance, input.id))),

  start: procedure("operate")
    .input(aDesk)
    .mutation(async ({ ctx, input }) => ({ id: await startRun(ctx.db, ctx.person.id, input.desk) })),
});
