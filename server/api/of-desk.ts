import { deskNamed } from "@/server/orchestrator/registry";
import { assertSeesAccounts } from "@/server/orchestrator/views/clearance";
import { aDesk } from "./inputs";
import { procedure } from "./trpc";

/** A read of the desk that the input names. */
export const ofDesk = procedure("read")
  .input(aDesk)
  .use(async ({ ctx, input, next }) => next({ ctx: { desk: await deskNamed(ctx.db, input.desk) } }));

/** The same, for what shows the desk's account. */
export const ofAccount = ofDesk.use(({ ctx, next }) => {
  assertSeesAccounts(ctx.person.clearance);
  return next();
});
