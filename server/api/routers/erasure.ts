import { z } from "zod";
import { reason } from "@/server/api/inputs";
import { procedure, router } from "@/server/api/trpc";
import { countersignErasure, declineErasure, liftHold, placeHold, requestErasure } from "@/server/auth/erasure/erase";
import { listSubjects, previewErasure } from "@/server/auth/erasure/subjects";

const aPerson = z.object({ person: z.uuid() });

export const erasureRouter = router({
  subjects: procedure("erase").query(({ ctx }) => listSubjects(ctx.db)),

  preview: procedure("erase")
    .input(aPerson)
    .query(({ ctx, input }) => previewErasure(ctx.db, input.person)),

  request: procedure("erase")
    .input(aPerson)
    .mutation(({ ctx, input }) => requestErasure(ctx.db, ctx.person.id, input.person)),

  countersign: procedure("erase")
    .input(aPerson)
    .mutation(({ ctx, input }) => countersignErasure(ctx.db, ctx.person.id, input.person)),

  decline: procedure("erase")
    .input(aPerson)
    .mutation(({ ctx, input }) => declineErasure(ctx.db, ctx.person.id, input.person)),

  hold: procedure("legal-hold")
    .input(aPerson.extend({ reason: reason.min(1, "Say what the hold is for.") }))
    .mutation(({ ctx, input }) => placeHold(ctx.db, ctx.person.id, input.person, input.reason)),

  release: procedure("legal-hold")
    .input(aPerson)
    .mutation(({ ctx, input }) => liftHold(ctx.db, ctx.person.id, input.person)),
});
