import { z } from "zod";
import type { Database } from "@/db/client";
import { attributionOf, closedTradesOf, experimentsOf } from "@/server/api/learning/views";
import { procedure, router } from "@/server/api/trpc";
import type { Person } from "@/server/auth/people";
import type { ExperimentAct } from "@/server/observability/experiments/commands";
import { planSchema } from "@/server/observability/experiments/events";
import { sendCommand } from "@/server/orchestrator/inbox";
import { deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";

const deskInput = z.object({ desk: z.string().max(48) });
const experimentInput = deskInput.extend({ experiment: z.int() });

async function act(
  { db, person }: { db: Database; person: Person },
  { desk, ...order }: ExperimentAct & { desk: string },
): Promise<void> {
  const { isOpen } = await experimentsOf(db, person, desk);
  if (!isOpen) throw new CountersignError("conflict", "Experiments run on a council desk that is trading.");
  await sendCommand(db, await deskNamed(db, desk), { do: "experiment", order, by: person.id });
}

export const experimentsRouter = router({
  attribution: procedure("read")
    .input(deskInput)
    .query(({ ctx, input }) => attributionOf(ctx.db, ctx.person, input.desk)),

  closedTrades: procedure("read")
    .input(deskInput.extend({ cursor: z.int().optional() }))
    .query(({ ctx, input }) => closedTradesOf(ctx.db, ctx.person, input)),

  list: procedure("read")
    .input(deskInput)
    .query(({ ctx, input }) => experimentsOf(ctx.db, ctx.person, input.desk)),

  start: procedure("desk.manage")
    .input(planSchema.extend(deskInput.shape))
    .mutation(({ ctx, input }) => act(ctx, { ...input, act: "start" })),

  abandon: procedure("desk.manage")
    .input(experimentInput.extend({ variant: z.string().max(40).optional() }))
    .mutation(({ ctx, input }) => act(ctx, { ...input, act: "abandon" })),

  rollBack: procedure("demote")
    .input(experimentInput)
    .mutation(({ ctx, input }) => act(ctx, { ...input, act: "roll-back" })),
});
