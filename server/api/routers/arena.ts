import { z } from "zod";
import { procedure, router } from "@/server/api/trpc";
import { leaderboard } from "@/server/orchestrator/arena/leaderboard";
import { arenaRuns } from "@/server/orchestrator/arena/runs";
import { deskStatistics } from "@/server/orchestrator/arena/statistics";
import { deskNameSchema } from "@/server/orchestrator/config";
import { deskNamed, listDesks } from "@/server/orchestrator/registry";
import { assertSeesAccounts } from "@/server/orchestrator/views/clearance";

const ofDesk = procedure("read")
  .input(z.object({ desk: deskNameSchema }))
  .use(async ({ ctx, input, next }) => {
    assertSeesAccounts(ctx.person.clearance);
    return next({ ctx: { desk: await deskNamed(ctx.db, input.desk) } });
  });

export const arenaRouter = router({
  desks: procedure("read").query(async ({ ctx }) =>
    (await listDesks(ctx.db))
      .filter(({ config, archivedAt }) => ["arena", "swarm"].includes(config.template) && !archivedAt)
      .map(({ name, config }) => ({ name, template: config.template }))
      .sort((a, b) => a.template.localeCompare(b.template)),
  ),

  runs: ofDesk
    .input(z.object({ before: z.int().min(0).nullable() }))
    .query(({ ctx, input }) => arenaRuns(ctx.db, ctx.desk, ctx.person.clearance, input.before)),

  leaderboard: ofDesk.query(({ ctx }) => leaderboard(ctx.db, ctx.desk)),

  statistics: ofDesk.query(({ ctx }) => deskStatistics(ctx.db, ctx.desk)),
});
