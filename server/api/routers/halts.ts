import { z } from "zod";
import { controlsInForce, haltTargets } from "@/server/api/halts/in-force";
import { askToResume, countersignResume, declineResume } from "@/server/api/halts/resume";
import { reason } from "@/server/api/inputs";
import { procedure, router } from "@/server/api/trpc";
import { haltReport } from "@/server/orchestrator/halt-report";
import { impose } from "@/server/orchestrator/halts";

const name = z.string().max(100).optional();
const aControl = z.object({ id: z.string().max(80) });

export const haltsRouter = router({
  inForce: procedure("read").query(({ ctx }) => controlsInForce(ctx.db)),

  targets: procedure("read").query(({ ctx }) => haltTargets(ctx.db)),

  report: procedure("read")
    .input(aControl)
    .query(({ ctx, input }) => haltReport(ctx.db, input.id, ctx.person.clearance)),

  impose: procedure("halt")
    .input(
      z.object({
        mode: z.enum(["halt", "reduce-only"]),
        desk: name,
        agent: name,
        symbol: name,
        reason: reason.optional(),
      }),
    )
    .mutation(({ ctx, input }) => impose(ctx.db, { ...input, by: ctx.person.id })),

  askToResume: procedure("resume")
    .input(aControl.extend({ reason }))
    .mutation(({ ctx, input }) => askToResume(ctx.db, input.id, ctx.person.id, input.reason)),

  countersignResume: procedure("resume")
    .input(aControl)
    .mutation(({ ctx, input }) => countersignResume(ctx.db, input.id, ctx.person.id)),

  declineResume: procedure("halt")
    .input(aControl)
    .mutation(({ ctx, input }) => declineResume(ctx.db, input.id, ctx.person.id)),
});
