import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { type Consumer, finishJob, noticeQueue, retryJob } from "@/db/job-queue";
import { noticeChannels } from "@/db/schema/notice-channels";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { settings } from "@/server/platform/settings";
import { type Channel, settingsOf } from "./channels";
import { sendEmail } from "./email";
import type { Notice } from "./notify";
import { postWebhook } from "./webhook";

/** One try. Returns why it failed, which the settings page then shows too. */
async function trySending(
  db: Database,
  channel: Channel,
  id: string,
  { path, ...notice }: Notice,
): Promise<string | null> {
  const target = await settingsOf(db, channel);
  if (!target) return "This channel is not set up.";
  const { publicUrl, port } = settings();
  const letter = { id, ...notice, url: `${publicUrl ?? `http://localhost:${port}`}${path}` };
  const lastError = await (target.channel === "webhook" ? postWebhook(target, letter) : sendEmail(target, letter)).then(
    () => null,
    (error: unknown) => (isCountersignError(error) ? error.message : Promise.reject(error)),
  );
  await db
    .update(noticeChannels)
    .set({ lastError, lastTriedAt: new Date() })
    .where(eq(noticeChannels.channel, channel));
  return lastError;
}

/** Sends at once and not through the queue, so that whoever asked learns the result. */
export async function sendTest(db: Database, channel: Channel): Promise<void> {
  const text = "Requests that wait for people, and halts, will arrive here.";
  const notice = { kind: "test", title: "A test from Countersign", text, path: "/settings?tab=notices" };
  const failure = await trySending(db, channel, randomUUID(), notice);
  if (failure) throw new CountersignError("unavailable", failure);
}

/** Each channel has its own queue, so that a dead webhook holds up no email. */
export function noticeConsumer(db: Database, channel: Channel): Consumer<Notice> {
  return {
    queue: noticeQueue(channel),
    atOnce: 1,
    async run(claim) {
      const failure = await trySending(db, channel, claim.id, claim.data);
      if (failure && claim.isLastTry)
        log("error", "Delivery gave up on a notice", { notice: claim.id, error: failure });
      await (failure ? retryJob(db, claim) : finishJob(db, claim));
    },
  };
}
