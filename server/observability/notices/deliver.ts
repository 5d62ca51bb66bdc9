import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { eq } from "drizzle-orm";
import { type Database, ownConnection } from "@/db/client";
import { jobQueue, noticeQueue } from "@/db/job-queue";
import { isOutage } from "@/db/outage";
import { NOTICE_CHANNELS, noticeChannels } from "@/db/schema/notice-channels";
import { CountersignError, isCountersignError } from "@/server/platform/errors";
import { log } from "@/server/platform/log";
import { settings } from "@/server/platform/settings";
import { type Channel, settingsOf } from "./channels";
import { sendEmail } from "./email";
import type { Notice } from "./notify";
import { postWebhook } from "./webhook";

const POLL_MS = 1_000;
const RECOVER_EVERY_MS = 30_000;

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

/** Tries the channel's next notice that is due, and says whether there was one. */
export async function deliverNext(db: Database, channel: Channel): Promise<boolean> {
  const boss = jobQueue(db);
  const queue = noticeQueue(channel);
  const [job] = await boss.fetch<Notice>(queue, { includeMetadata: true });
  if (!job) return false;
  const failure = await trySending(db, channel, job.id, job.data);
  const isLastTry = job.retryCount >= job.retryLimit;
  if (failure && isLastTry) log("error", "Delivery gave up on a notice", { notice: job.id, error: failure });
  await (failure && !isLastTry ? boss.fail(queue, job.id) : boss.deleteJob(queue, job.id));
  return true;
}

async function repeat(work: () => Promise<unknown>, restMs: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const hasMore = await work().catch((error: unknown) => {
      if (!isOutage(error)) log("error", "Notices could not be delivered", { error });
    });
    if (hasMore !== true) await sleep(restMs, undefined, { signal }).catch(() => {});
  }
}

/** Delivers until the signal. Each channel has its own queue, so that a dead webhook holds up no email. */
export async function runNotices(db: Database, signal: AbortSignal): Promise<void> {
  const own = ownConnection(db);
  await Promise.all([
    repeat(() => jobQueue(own).expire(), RECOVER_EVERY_MS, signal),
    ...NOTICE_CHANNELS.map((channel) => repeat(() => deliverNext(db, channel), POLL_MS, signal)),
  ]);
  await own.$client.end({ timeout: 0 });
}
