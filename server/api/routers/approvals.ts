import { z } from "zod";
import { answer, answerInput, bulkRejectInput, rejectMany } from "@/server/api/approvals/answer";
import { requestCard } from "@/server/api/approvals/card";
import { countWaiting, historyFilter, listHistory, listWaiting } from "@/server/api/approvals/lists";
import { procedure, router } from "@/server/api/trpc";

export const approvalsRouter = router({
  count: procedure("read").query(({ ctx }) => countWaiting(ctx.db, ctx.person)),

  waiting: procedure("read").query(({ ctx }) => listWaiting(ctx.db, ctx.person)),

  history: procedure("read")
    .input(historyFilter)
    .query(({ ctx, input }) => listHistory(ctx.db, ctx.person, input)),

  card: procedure("read")
    .input(z.object({ id: z.string().max(80) }))
    .query(({ ctx, input }) => requestCard(ctx.db, ctx.person, input.id)),

  answer: procedure("approve")
    .input(answerInput)
    .mutation(({ ctx, input }) => answer(ctx.db, ctx.person, input)),

  rejectMany: procedure("approve")
    .input(bulkRejectInput)
    .mutation(({ ctx, input }) => rejectMany(ctx.db, ctx.person, input)),
});
