import { z } from "zod";
import { activity } from "@/server/api/desks/activity";
import { ofAccount, ofDesk } from "@/server/api/of-desk";
import { procedure, router } from "@/server/api/trpc";
import { namesOf } from "@/server/auth/people";
import type { Mode } from "@/server/governance/gates/mode";
import { reportFigures } from "@/server/orchestrator/backtest-report";
import { attention } from "@/server/orchestrator/views/attention";
import { deskDetail } from "@/server/orchestrator/views/desk-detail";
import { deskListings } from "@/server/orchestrator/views/desk-list";
import { MAX_POINTS, navHistory } from "@/server/orchestrator/views/history";
import { latestDecisions } from "@/server/orchestrator/views/latest-decisions";
import { fillPage, orderPage, profitPage } from "@/server/orchestrator/views/ledger";
import { fillTotals, totalOf } from "@/server/orchestrator/views/totals";
import { changesSinceLastLook, recordLook } from "@/server/orchestrator/views/visits";
import { CountersignError } from "@/server/platform/errors";

const ofLedger = ofAccount.input(z.object({ page: z.int().default(1) }));

export const desksRouter = router({
  list: procedure("read").query(({ ctx }) => deskListings(ctx.db, ctx.person.clearance)),

  attention: procedure("read").query(({ ctx }) => attention(ctx.db, ctx.person.clearance, Date.now())),

  get: ofDesk.query(async ({ ctx: { db, desk, person } }) => {
    const asked = desk.modeRequest;
    return {
      ...(await deskDetail(db, desk, person.clearance)),
      modeRequest: asked && { mode: asked.mode as Mode, by: asked.by, name: (await namesOf(db, [asked.by]))[asked.by] },
    };
  }),

  activity: ofDesk.query(({ ctx }) => activity(ctx.db, ctx.desk, ctx.person.clearance)),

  look: ofDesk.mutation(({ ctx }) => recordLook(ctx.db, ctx.person.id, ctx.desk, Date.now())),

  sinceLastLook: ofAccount.query(({ ctx }) => changesSinceLastLook(ctx.db, ctx.person.id, ctx.desk, Date.now())),

  history: ofAccount
    .input(z.object({ last: z.int().min(1).max(MAX_POINTS).optional() }))
    .query(({ ctx, input }) => navHistory(ctx.db, ctx.desk, input.last)),

  latestDecisions: ofAccount.query(({ ctx }) => latestDecisions(ctx.db, ctx.desk)),

  orders: ofLedger.query(({ ctx, input }) => orderPage(ctx.db, ctx.desk, input.page)),

  fills: ofLedger.query(({ ctx, input }) => fillPage(ctx.db, ctx.desk, input.page)),

  profit: ofLedger.query(({ ctx, input }) => profitPage(ctx.db, ctx.desk, input.page)),

  report: ofAccount.query(async ({ ctx: { db, desk } }) => {
    if (!desk.summary) throw new CountersignError("conflict", `${desk.name} has not begun yet.`);
    const [report, traded] = await Promise.all([reportFigures(db, desk), fillTotals(db, desk)]);
    return { ...report, buys: totalOf(traded, "buys"), fills: totalOf(traded, "fills") };
  }),
});
