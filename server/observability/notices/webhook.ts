import { createHmac } from "node:crypto";
import { z } from "zod";
import { CountersignError } from "@/server/platform/errors";
import { type Letter, SEND_TIMEOUT_MS } from "./letter";

export const webhookSettings = z.object({
  url: z
    .url({ protocol: /^https?$/, error: "The webhook's address must start with https:// or http://." })
    .max(2_000)
    .refine(
      (url) => !URL.parse(url)?.username && !URL.parse(url)?.password,
      "The address may not hold a user name or password.",
    ),
  secret: z.string().min(16, "The signing secret needs at least 16 characters.").max(200),
});

export type WebhookSettings = z.infer<typeof webhookSettings>;

/** Slack reads mentions and links between angle brackets, even where formatting is off. */
function escapeForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** An error's own message may quote the address, which for Slack is a secret. */
function failureOf(error: unknown): CountersignError {
  const { name, cause } = error as Error & { cause?: { code?: string } };
  const why = name === "TimeoutError" ? "did not answer in time" : `could not be reached (${cause?.code ?? name})`;
  return new CountersignError("unavailable", `The webhook ${why}.`);
}

/** Slack reads `text`, and other receivers `notice`. The signature covers the time, so that a copy cannot be replayed later. */
export async function postWebhook({ url, secret }: WebhookSettings, letter: Letter): Promise<void> {
  const text = escapeForSlack([letter.title, letter.text, letter.url].join("\n"));
  const body = JSON.stringify({ text, mrkdwn: false, unfurl_links: false, unfurl_media: false, notice: letter });
  const timestamp = Math.floor(Date.now() / 1000);
  const signature = createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex");
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "content-type": "application/json",
      "x-countersign-timestamp": String(timestamp),
      "x-countersign-signature": `v0=${signature}`,
    },
    body,
    redirect: "manual",
    signal: AbortSignal.timeout(SEND_TIMEOUT_MS),
  }).catch((error: unknown) => Promise.reject(failureOf(error)));
  await response.body?.cancel();
  if (!response.ok) throw new CountersignError("unavailable", `The webhook answered with status ${response.status}.`);
}
