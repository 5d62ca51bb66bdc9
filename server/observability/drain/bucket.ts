import { hash } from "node:crypto";
import { AwsClient } from "aws4fetch";
import { DAY_MS } from "@/server/platform/durations";
import { CountersignError, messageOf } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import type { DrainSettings } from "@/server/platform/settings";
import type { Sink } from "./sink";

const TIMEOUT_MS = 60_000;

interface Reply {
  status: number;
  /** S3's name for the error. */
  code: string | undefined;
  text: string;
}

/** An S3 bucket with Object Lock. It refuses one without, since nothing there would be write-once. */
export function bucketSink(
  { address, endpoint, retainDays, accessKeyId, secretAccessKey, ...aws }: DrainSettings,
  giveUp?: AbortSignal,
): Sink {
  const [bucket, ...prefix] = address.slice("s3://".length).split("/");
  const pathOf = (name: string): string => `/${[...prefix, name].join("/")}`;
  const failure = (reason: string): Error => new CountersignError("unavailable", `The bucket ${bucket} ${reason}.`);
  const refusal = ({ status, code }: Reply): Error => failure(`answered ${status}${code ? `, ${code}` : ""}`);
  let isChecked = false;

  async function send(path: string, request: RequestInit = {}): Promise<Reply> {
    if (!accessKeyId || !secretAccessKey) throw failure("needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
    const client = new AwsClient({ ...aws, accessKeyId, secretAccessKey, service: "s3", retries: 0 });
    try {
      const url = `${endpoint.replace(/\/$/, "")}/${bucket}${path}`;
      const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), giveUp ?? []].flat());
      const response = await client.fetch(url, { ...request, signal });
      const text = await response.text();
      return { status: response.status, code: response.ok ? undefined : /<Code>(\w+)/.exec(text)?.[1], text };
    } catch (error) {
      throw failure(`cannot be reached: ${messageOf((error as Error).cause ?? error)}`);
    }
  }

  async function assertLocks(): Promise<void> {
    const reply = await send("?object-lock");
    if (reply.status !== 200 && reply.code !== "ObjectLockConfigurationNotFoundError") throw refusal(reply);
    if (!reply.text.includes("<ObjectLockEnabled>Enabled<")) throw failure("does not have Object Lock");
    if (!retainDays && !reply.text.includes("<DefaultRetention>")) {
      throw failure("has no default retention. Give it one, or set COUNTERSIGN_DRAIN_RETAIN_DAYS");
    }
    isChecked = true;
  }

  function retention(): Record<string, string> {
    if (!retainDays) return {};
    const until = new Date(Date.now() + retainDays * DAY_MS).toISOString();
    return { "x-amz-object-lock-mode": "COMPLIANCE", "x-amz-object-lock-retain-until-date": until };
  }

  return {
    address,
    async read(name) {
      const reply = await send(pathOf(name));
      if (reply.status === 200) return reply.text;
      if (reply.code === "NoSuchKey") return null;
      throw refusal(reply);
    },
    async create(name, body) {
      if (!isChecked) await assertLocks();
      const digests = { "content-md5": hash("md5", body, "base64"), "x-amz-content-sha256": sha256(body) };
      const headers = { "if-none-match": "*", ...digests, ...retention() };
      const reply = await send(pathOf(name), { method: "PUT", body, headers });
      if (reply.status === 200 || reply.status === 412) return reply.status === 200;
      throw refusal(reply);
    },
  };
}
