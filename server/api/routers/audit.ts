import { z } from "zod";
import { logListings, startVerifying } from "@/server/api/audit/logs";
import { aLog, aPeriod, readerOf } from "@/server/api/audit/reader";
import { procedure, router } from "@/server/api/trpc";
import { namesOf } from "@/server/auth/people";
import { browseEntries, filterChoices } from "@/server/observability/audit/browse";
import { Notary } from "@/server/observability/audit/notary";
import { proveEntry, proveGrowth } from "@/server/observability/audit/proofs";
import { openLog } from "@/server/observability/audit/seek";

const word = z
  .string()
  .regex(/^[^\0]{1,120}$/, "A filter has up to 120 characters.")
  .optional();
const index = z.int().min(0);

export const auditRouter = router({
  logs: procedure("read").query(({ ctx }) => logListings(ctx.db)),

  verify: procedure("read")
    .input(aLog.partial())
    .mutation(({ ctx, input }) => startVerifying(ctx.db, ctx.person.id, input.log)),

  entries: procedure("read")
    .input(aPeriod.extend({ kind: word, actor: word, decision: word, cursor: index.optional() }))
    .query(async ({ ctx: { db, person }, input }) =>
      browseEntries(db, await openLog(db, input.log), input, readerOf(db, person)),
    ),

  choices: procedure("read")
    .input(aLog)
    .query(async ({ ctx: { db }, input }) => {
      const { kinds, actors } = await filterChoices(db, await openLog(db, input.log));
      return { kinds, actors: await namesOf(db, actors) };
    }),

  inclusion: procedure("read")
    .input(aLog.extend({ index }))
    .query(async ({ ctx: { db }, input }) => proveEntry(db, await Notary.of(db), input.log, input.index)),

  consistency: procedure("read")
    .input(aLog.extend({ checkpoint: z.string().max(10_000) }))
    .mutation(async ({ ctx: { db }, input }) => proveGrowth(db, await Notary.of(db), input.log, input.checkpoint)),
});
