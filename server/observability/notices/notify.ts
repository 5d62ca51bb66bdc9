import type { Transaction } from "@/db/client";
import { noticeQueue, queueJob } from "@/db/job-queue";
import { noticeChannels } from "@/db/schema/notice-channels";

/** Plain text. It is stored unsealed and leaves the install, so it names no person and holds nothing restricted. */
export interface Notice {
  /** For receivers to route on, such as `request.opened`. */
  kind: string;
  title: string;
  text: string;
  /** The console's page for it, such as `/approvals`. */
  path: string;
}

/** The wait doubles from five seconds, so the last try comes some hours after the first. */
const RETRIES = { retryLimit: 11, retryDelay: 5, retryBackoff: true };

/** Queues a notice on every channel that is set up. It goes out if and only if `tx` commits, and at least once. */
export async function notify(tx: Transaction, notice: Notice): Promise<void> {
  for (const { channel } of await tx.select({ channel: noticeChannels.channel }).from(noticeChannels)) {
    await queueJob(tx, noticeQueue(channel), notice, RETRIES);
  }
}
