import { z } from "zod";
import { ofDesk } from "@/server/api/of-desk";
import { procedure, router } from "@/server/api/trpc";
import { namesOrErased } from "@/server/auth/people";
import { decisionGraph } from "@/server/observability/graph/decision-graph";
import { eventDetail } from "@/server/observability/graph/event-detail";
import { filingAgents, listDecisions, listFiltersSchema } from "@/server/observability/graph/list";
import { changesSchema } from "@/server/observability/replay/changes";
import { traceForward } from "@/server/observability/replay/trace";
import { verifyStoredDecision } from "@/server/observability/replay/verify-stored";
import { whatIf, whatIfOptions } from "@/server/observability/replay/what-if";
import { quarantine } from "@/server/orchestrator/quarantine";
import { decidedSymbols } from "@/server/orchestrator/views/symbols";

const anEvent = z.object({ id: z.string().max(200) });
const reason = z.string().trim().min(1, "Say what is wrong with it.").max(2_000);

export const decisionsRouter = router({
  list: ofDesk
    .input(listFiltersSchema)
    .query(({ ctx, input }) => listDecisions(ctx.db, ctx.desk, ctx.person.clearance, input)),

  agents: ofDesk.query(({ ctx }) => filingAgents(ctx.db, ctx.desk)),

  symbols: ofDesk.query(({ ctx }) => decidedSymbols(ctx.db, ctx.desk, ctx.person.clearance)),

  graph: procedure("read")
    .input(anEvent)
    .query(({ ctx: { db, person }, input }) =>
      decisionGraph(db, { clearance: person.clearance, namesOf: (ids) => namesOrErased(db, ids) }, input.id),
    ),

  event: procedure("read")
    .input(anEvent)
    .query(({ ctx, input }) => eventDetail(ctx.db, ctx.person, input.id)),

  verify: procedure("read")
    .input(anEvent)
    .query(({ ctx, input }) => verifyStoredDecision(ctx.db, ctx.person, input.id)),

  whatIfOptions: procedure("read")
    .input(anEvent)
    .query(({ ctx, input }) => whatIfOptions(ctx.db, ctx.person, input.id)),

  whatIf: procedure("read")
    .input(anEvent.extend({ changes: changesSchema }))
    .query(({ ctx, input }) => whatIf(ctx.db, ctx.person, input.id, input.changes)),

  trace: procedure("read")
    .input(anEvent.extend({ cursor: z.int().optional() }))
    .query(({ ctx, input }) => traceForward(ctx.db, ctx.person, input.id, input.cursor)),

  quarantine: procedure("quarantine")
    .input(anEvent.extend({ reason }))
    .mutation(({ ctx, input }) => quarantine(ctx.db, ctx.person, input)),
});
