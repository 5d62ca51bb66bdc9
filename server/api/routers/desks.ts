import { z } from "zod";
import { activity } from "@/server/api/desks/activity";
import { procedure, router } from "@/server/api/trpc";
import { namesOf } from "@/server/auth/people";
import type { Mode } from "@/server/governance/gates/mode";
import { backtestReport } from "@/server/orchestrator/backtest-report";
import { deskNameSchema } from "@/server/orchestrator/config";
import { deskNamed } from "@/server/orchestrator/registry";
import { attention } from "@/server/orchestrator/views/attention";
import { assertSeesAccounts } from "@/server/orchestrator/views/clearance";
import { deskDetail } from "@/server/orchestrator/views/desk-detail";
import { deskListings } from "@/server/orchestrator/views/desk-list";
import { latestDecisions } from "@/server/orchestrator/views/latest-decisions";
import { fillPage, navHistory, orderPage, profitPage } from "@/server/orchestrator/views/ledger";
import { changesSinceLastLook, recordLook } from "@/server/orchestrator/views/visits";
import { CountersignError } from "@/server/platform/errors";

export const ofDesk = procedure("read")
  .input(z.object({ desk: deskNameSchema }))
  .use(async ({ ctx, input, next }) => next({ ctx: { desk: await deskNamed(ctx.db, input.desk) } }));

const ofAccount = ofDesk.use(({ ctx, next }) => {
  assertSeesAccounts(ctx.person.clearance);
  return next();
});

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

  history: ofAccount.query(({ ctx }) => navHistory(ctx.db, ctx.desk)),

  latestDecisions: ofAccount.query(({ ctx }) => latestDecisions(ctx.db, ctx.desk)),

  orders: ofLedger.query(({ ctx, input }) => orderPage(ctx.db, ctx.desk, input.page)),

  fills: ofLedger.query(({ ctx, input }) => fillPage(ctx.db, ctx.desk, input.page)),

  profit: ofLedger.query(({ ctx, input }) => profitPage(ctx.db, ctx.desk, input.page)),

  report: ofAccount.query(async ({ ctx: { db, desk } }) => {
    if (!desk.summary) throw new CountersignError("conflict", `${desk.name} has not begun yet.`);
    const { fills, ...report } = await backtestReport(db, desk.name);
    return { ...report, buys: fills.filter(({ side }) => side === "buy").length, fills: fills.length };
  }),
});
