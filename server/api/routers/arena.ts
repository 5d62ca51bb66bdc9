import { z } from "zod";
import { ofAccount } from "@/server/api/of-desk";
import { procedure, router } from "@/server/api/trpc";
import { leaderboard } from "@/server/orchestrator/arena/leaderboard";
import { arenaRuns } from "@/server/orchestrator/arena/runs";
import { deskStatistics } from "@/server/orchestrator/arena/statistics";
import { listDesks } from "@/server/orchestrator/registry";

export const arenaRouter = router({
  desks: procedure("read").query(async ({ ctx }) =>
    (await listDesks(ctx.db))
      .filter(({ config, archivedAt }) => ["arena", "swarm"].includes(config.template) && !archivedAt)
      .map(({ name, config }) => ({ name, template: config.template }))
      .sort((a, b) => a.template.localeCompare(b.template)),
  ),

  runs: ofAccount
    .input(z.object({ before: z.int().min(0).nullable() }))
    .query(({ ctx, input }) => arenaRuns(ctx.db, ctx.desk, ctx.person.clearance, input.before)),

  leaderboard: ofAccount.query(({ ctx }) => leaderboard(ctx.db, ctx.desk)),

  statistics: ofAccount.query(({ ctx }) => deskStatistics(ctx.db, ctx.desk)),
});
