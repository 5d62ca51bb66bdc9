import { procedure, router } from "@/server/api/trpc";
import {
  listAgents,
  namedAgentSchema,
  registerAgent,
  registrationSchema,
  revokeAgent,
} from "@/server/orchestrator/outside/tokens";
import { listDesks } from "@/server/orchestrator/registry";

export const outsideAgentsRouter = router({
  list: procedure("read").query(async ({ ctx }) => ({
    agents: await listAgents(ctx.db),
    desks: (await listDesks(ctx.db))
      .filter(({ kind, archivedAt }) => kind !== "backtest" && !archivedAt)
      .map(({ name }) => name),
  })),

  register: procedure("agents.register")
    .input(registrationSchema)
    .mutation(({ ctx, input }) => registerAgent(ctx.db, ctx.person, input)),

  revoke: procedure("demote")
    .input(namedAgentSchema)
    .mutation(({ ctx, input }) => revokeAgent(ctx.db, ctx.person.id, input)),
});
