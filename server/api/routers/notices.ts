import { z } from "zod";
import { NOTICE_CHANNELS } from "@/db/schema/notice-channels";
import { procedure, router } from "@/server/api/trpc";
import { removeChannel, saveChannel, showChannels } from "@/server/observability/notices/channels";
import { sendTest } from "@/server/observability/notices/deliver";
import { emailSettings } from "@/server/observability/notices/email";
import { webhookSettings } from "@/server/observability/notices/webhook";

const aChannel = z.object({ channel: z.enum(NOTICE_CHANNELS) });

export const noticesRouter = router({
  channels: procedure("notices.manage").query(({ ctx }) => showChannels(ctx.db)),

  setWebhook: procedure("notices.manage")
    .input(webhookSettings)
    .mutation(({ ctx, input }) => saveChannel(ctx.db, ctx.person.id, { channel: "webhook", ...input })),

  setEmail: procedure("notices.manage")
    .input(emailSettings)
    .mutation(({ ctx, input }) => saveChannel(ctx.db, ctx.person.id, { channel: "email", ...input })),

  remove: procedure("notices.manage")
    .input(aChannel)
    .mutation(({ ctx, input }) => removeChannel(ctx.db, ctx.person.id, input.channel)),

  sendTest: procedure("notices.manage")
    .input(aChannel)
    .mutation(({ ctx, input }) => sendTest(ctx.db, input.channel)),
});
