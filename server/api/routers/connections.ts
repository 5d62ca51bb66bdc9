import { z } from "zod";
import { procedure, router } from "@/server/api/trpc";
import { removeKeys, saveKeys, showConnections } from "@/server/orchestrator/live/keys";
import { VENUES } from "@/server/trading/connectors/services";

const aConnection = z.object({ service: z.enum(["finnhub", ...VENUES]), isReal: z.boolean() });
const aKey = z
  .string()
  .trim()
  .regex(/^[ -~]{8,512}$/, "A key is 8 to 512 plain characters. Paste it as the service shows it.");

export const connectionsRouter = router({
  list: procedure("read").query(({ ctx }) => showConnections(ctx.db)),

  save: procedure("connections.manage")
    .input(aConnection.extend({ keys: z.object({ key: aKey, secret: aKey.optional(), passphrase: aKey.optional() }) }))
    .mutation(({ ctx, input }) => saveKeys(ctx.db, ctx.person.id, input)),

  remove: procedure("connections.manage")
    .input(aConnection)
    .mutation(({ ctx, input }) => removeKeys(ctx.db, ctx.person.id, input)),
});
