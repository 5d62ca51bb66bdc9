import { z } from "zod";
import { ofDesk } from "@/server/api/of-desk";
import { procedure, router } from "@/server/api/trpc";
import { layerFigures } from "@/server/orchestrator/explorer/figures";
import { LAYER_IDS } from "@/server/orchestrator/explorer/names";
import { pipelineOf } from "@/server/orchestrator/explorer/pipeline";
import { crossSchema, tryCrossing } from "@/server/orchestrator/explorer/sandbox/cross";
import { gateSchema, tryGate } from "@/server/orchestrator/explorer/sandbox/gate";
import { publishSchema, tryPublishing } from "@/server/orchestrator/explorer/sandbox/publish";
import { sagaSchema, trySaga } from "@/server/orchestrator/explorer/sandbox/saga";
import { tamperSchema, tryTampering } from "@/server/orchestrator/explorer/sandbox/tamper";
import { seatedAt } from "@/server/orchestrator/explorer/seated";
import { latestOfAgent, latestOfLayer, traffic } from "@/server/orchestrator/explorer/tail";

export const explorerRouter = router({
  figures: ofDesk.query(({ ctx }) => layerFigures(ctx.db, ctx.desk, ctx.person.clearance)),

  latestOfLayer: ofDesk
    .input(z.object({ layer: z.enum(LAYER_IDS) }))
    .query(({ ctx, input }) => latestOfLayer(ctx.db, ctx.desk, ctx.person.clearance, input.layer)),

  pipeline: ofDesk.query(async ({ ctx }) => pipelineOf(ctx.desk.config, await seatedAt(ctx.db, ctx.desk))),

  traffic: ofDesk.query(({ ctx }) => traffic(ctx.db, ctx.desk, ctx.person.clearance)),

  latestOfAgent: ofDesk
    .input(z.object({ agent: z.string().max(200) }))
    .query(({ ctx, input }) => latestOfAgent(ctx.db, ctx.desk, ctx.person.clearance, input.agent)),

  // The experiments get their input and nothing else: no database, and no desk.
  publish: procedure("read")
    .input(publishSchema)
    .query(({ input }) => tryPublishing(input)),
  cross: procedure("read")
    .input(crossSchema)
    .query(({ input }) => tryCrossing(input)),
  saga: procedure("read")
    .input(sagaSchema)
    .query(({ input }) => trySaga(input)),
  gate: procedure("read")
    .input(gateSchema)
    .query(({ input }) => tryGate(input)),
  tamper: procedure("read")
    .input(tamperSchema)
    .query(({ input }) => tryTampering(input)),
});
