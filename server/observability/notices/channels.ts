import { eq } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { countWaiting, jobQueue, noticeQueue } from "@/db/job-queue";
import { type NOTICE_CHANNELS, noticeChannels } from "@/db/schema/notice-channels";
import { auditInstall } from "@/server/observability/audit/install-log";
import { seal, unseal } from "@/server/observability/keys/seal";
import { CountersignError, required } from "@/server/platform/errors";
import type { EmailSettings } from "./email";
import type { WebhookSettings } from "./webhook";

const KEY_SUBJECT = "notices";

export type Channel = (typeof NOTICE_CHANNELS)[number];

type ChannelSettings = ({ channel: "webhook" } & WebhookSettings) | ({ channel: "email" } & EmailSettings);

export async function settingsOf(db: Database | Transaction, channel: Channel): Promise<ChannelSettings | undefined> {
  const [row] = await db.select().from(noticeChannels).where(eq(noticeChannels.channel, channel));
  return row && JSON.parse(required(unseal(KEY_SUBJECT, row.sealedSettings), "key of the notice settings"));
}

/** The stored password serves only the server and account that it was given for, so nobody can have it sent elsewhere. */
async function withPassword(tx: Transaction, wanted: ChannelSettings): Promise<ChannelSettings> {
  if (wanted.channel !== "email" || !wanted.user || wanted.password) return wanted;
  const stored = await settingsOf(tx, "email");
  if (
    stored?.channel === "email" &&
    (["host", "port", "security", "user"] as const).every((key) => stored[key] === wanted[key])
  )
    return { ...wanted, password: stored.password };
  throw new CountersignError("invalid", "Enter the password for this mail server and user.");
}

export function saveChannel(db: Database, actor: string, wanted: ChannelSettings): Promise<void> {
  return db.transaction(async (tx) => {
    const { channel } = wanted;
    const sealedSettings = seal(KEY_SUBJECT, JSON.stringify(await withPassword(tx, wanted)));
    const row = { channel, sealedSettings, lastTriedAt: null, lastError: null };
    await tx.insert(noticeChannels).values(row).onConflictDoUpdate({ target: noticeChannels.channel, set: row });
    await auditInstall(tx, { kind: "notices.channel-set", actor, channel });
  });
}

export function removeChannel(db: Database, actor: string, channel: Channel): Promise<void> {
  return db.transaction(async (tx) => {
    const { count } = await tx.delete(noticeChannels).where(eq(noticeChannels.channel, channel));
    await jobQueue(tx).deleteQueuedJobs(noticeQueue(channel));
    if (count > 0) await auditInstall(tx, { kind: "notices.channel-removed", actor, channel });
  });
}

export interface ChannelHealth {
  lastTriedAt: Date | null;
  lastError: string | null;
  /** Notices that have yet to go out. */
  waiting: number;
}

export interface ShownChannels {
  webhook?: ChannelHealth & { host: string };
  email?: ChannelHealth & Omit<EmailSettings, "password">;
}

/** Without secrets. A webhook's path counts as one. */
export async function showChannels(db: Database): Promise<ShownChannels> {
  const shown: ShownChannels = {};
  for (const { channel, lastTriedAt, lastError } of await db.select().from(noticeChannels)) {
    const health = { lastTriedAt, lastError, waiting: await countWaiting(db, noticeQueue(channel)) };
    const settings = await settingsOf(db, channel);
    if (settings?.channel === "webhook") shown.webhook = { ...health, host: new URL(settings.url).host };
    if (settings?.channel === "email") {
      const { host, port, security, user, from, to } = settings;
      shown.email = { ...health, host, port, security, user, from, to };
    }
  }
  return shown;
}
