import { z } from "zod";
import { procedure, router } from "@/server/api/trpc";
import { changeAccess, removePerson } from "@/server/auth/access";
import { directory } from "@/server/auth/directory";
import { dismissHostActs, history, unseenHostActs } from "@/server/auth/history";
import { clearance, newPerson, roles } from "@/server/auth/inputs";
import { invite, renewLink } from "@/server/auth/invitations";
import { countersign, decline, waitingFor } from "@/server/auth/requests";

const aPerson = z.object({ person: z.uuid() });
const aRequest = z.object({ request: z.uuid() });

export const peopleRouter = router({
  directory: procedure("read").query(({ ctx }) => directory(ctx.db)),

  history: procedure("read")
    .input(z.object({ cursor: z.int().optional() }))
    .query(({ ctx, input }) => history(ctx.db, input.cursor)),

  hostActs: procedure("read").query(({ ctx }) => unseenHostActs(ctx.db, ctx.person.id)),

  dismissHostActs: procedure("read")
    .input(z.object({ through: z.int() }))
    .mutation(({ ctx, input }) => dismissHostActs(ctx.db, ctx.person.id, input.through)),

  invite: procedure("people.manage")
    .input(newPerson)
    .mutation(({ ctx, input }) => invite(ctx.db, ctx.person.id, input)),

  renewLink: procedure("people.manage")
    .input(aPerson)
    .mutation(({ ctx, input }) => renewLink(ctx.db, ctx.person.id, input.person)),

  changeAccess: procedure("people.manage")
    .input(aPerson.extend({ grant: roles.default([]), revoke: roles.default([]), clearance: clearance.optional() }))
    .mutation(({ ctx, input }) => changeAccess(ctx.db, ctx.person.id, input)),

  remove: procedure("people.manage")
    .input(aPerson)
    .mutation(({ ctx, input }) => removePerson(ctx.db, ctx.person.id, input.person)),

  waiting: procedure("people.approve").query(({ ctx }) => waitingFor(ctx.db, ctx.person.id)),

  countersign: procedure("people.approve")
    .input(aRequest)
    .mutation(({ ctx, input }) => countersign(ctx.db, ctx.person.id, input.request)),

  decline: procedure("people.approve")
    .input(aRequest)
    .mutation(({ ctx, input }) => decline(ctx.db, ctx.person.id, input.request)),
});
