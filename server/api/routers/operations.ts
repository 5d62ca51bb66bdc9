import { z } from "zod";
import { aDesk } from "@/server/api/inputs";
import { ofDesk } from "@/server/api/of-desk";
import { procedure, router } from "@/server/api/trpc";
import { clearedAlerts } from "@/server/observability/alerts/alerts";
import { logReport } from "@/server/observability/logs/report";
import { acknowledgeIncident } from "@/server/orchestrator/manage/incidents";
import { agentStatuses } from "@/server/orchestrator/operations/agents";
import { explainDelivery } from "@/server/orchestrator/operations/delivery";
import { health } from "@/server/orchestrator/operations/health";
import { listSagas } from "@/server/orchestrator/operations/sagas";
import { listDeadLetters, listIncidents, resendLetter } from "@/server/orchestrator/operations/troubles";
import { assertSeesAccounts, seesAccounts } from "@/server/orchestrator/views/clearance";

const anEvent = aDesk.extend({ seq: z.int() });

const ofList = ofDesk
  .input(z.object({ before: z.int().min(1).nullish() }))
  .use(({ ctx, input, next }) =>
    next({ ctx: { clearance: ctx.person.clearance, before: input.before ?? Number.MAX_SAFE_INTEGER } }),
  );

export const operationsRouter = router({
  health: procedure("read").query(({ ctx }) => health(ctx.db, Date.now())),

  clearedAlerts: procedure("read").query(({ ctx }) => clearedAlerts(ctx.db)),

  logs: procedure("read")
    .input(z.object({ sliceMinutes: z.int().min(1).max(30) }))
    .query(async ({ ctx, input }) => {
      const report = await logReport(ctx.db, input.sliceMinutes, Date.now());
      // An error's text can quote an order.
      return { ...report, topErrors: seesAccounts(ctx.person.clearance) ? report.topErrors : null };
    }),

  agents: ofDesk.query(({ ctx }) => agentStatuses(ctx.db, ctx.desk, ctx.person.clearance)),

  delivery: procedure("read")
    .input(z.object({ event: z.string().max(100), agent: z.string().max(100) }))
    .query(({ ctx, input }) => explainDelivery(ctx.db, ctx.person.clearance, input.event, input.agent)),

  deadLetters: ofList.query(({ ctx }) => listDeadLetters(ctx.db, ctx)),

  incidents: ofList.query(({ ctx }) => listIncidents(ctx.db, ctx)),

  sagas: ofList.query(({ ctx: { db, desk, clearance, before } }) => {
    assertSeesAccounts(clearance);
    return listSagas(db, desk, clearance, before);
  }),

  resend: procedure("operate")
    .input(anEvent)
    .mutation(({ ctx, input }) => resendLetter(ctx.db, ctx.person, input.desk, input.seq)),

  acknowledge: procedure("operate")
    .input(anEvent)
    .mutation(({ ctx, input }) => acknowledgeIncident(ctx.db, ctx.person.id, input.desk, input.seq)),
});
