import { z } from "zod";
import { procedure, router } from "@/server/api/trpc";
import { createFirstPerson } from "@/server/auth/first-run";
import { email, name, password } from "@/server/auth/inputs";
import { changePassword, redeemLink } from "@/server/auth/set-password";

export const accountRouter = router({
  me: procedure("read").query(({ ctx }) => ctx.person),

  changePassword: procedure("read")
    .input(z.object({ current: z.string(), password }))
    .mutation(({ ctx: { db, person, client }, input }) =>
      changePassword(db, { email: person.email, password: input.current, client }, input.password),
    ),

  createFirst: procedure("public")
    .input(z.object({ token: z.string(), name, email, password }))
    .mutation(({ ctx, input }) => createFirstPerson(ctx.db, input)),

  redeemLink: procedure("public")
    .input(z.object({ token: z.string(), password }))
    .mutation(({ ctx, input }) => redeemLink(ctx.db, input)),
});
