import type { Database } from "@/db/client";
import { ring, throughOutages } from "@/db/job-bell";
import { type Claim, type Consumer, finishJob } from "@/db/job-queue";
import type { Refusal } from "@/server/agents/models/model";
import { type ModelSettings, modelSettings } from "@/server/agents/models/settings";
import { type Entry, entryOf } from "@/server/agents/models/transcript";
import { type Place, readTranscript, writeEntry } from "@/server/agents/models/transcript-store";
import { installSecret } from "@/server/observability/keys/secrets";
import { desksWithWriter } from "@/server/orchestrator/manage/open-desk";
import { sha256 } from "@/server/platform/hash";
import { whileRunningJobs } from "./engine";

const CALLS_AT_ONCE = 128;
/** An older call is made only if its desk still has a writer. */
const FRESH_MS = 2_000;
const INTERRUPTED: Refusal = {
  error: "The call to the model was interrupted again and again",
  status: null,
  passing: false,
  waitMs: null,
};

export const MODEL_QUEUE_PREFIX = "model-";

export interface ModelCall {
  place: Place;
  /** JSON as text, since jsonb would reorder the keys of its schemas. */
  request: string;
  askedAt: number;
}

/** Every writer of the desk comes to the same id, so a call is never queued twice. Postgres reads it as a UUID. */
export function callId({ desk, decision, key, index }: Place): string {
  return sha256(JSON.stringify([desk, decision, key, index])).slice(0, 32);
}

/** Only workers that would make the very same call share a queue. Its name gives nothing of the key away. */
export function modelQueue({ provider, name, url, key, timeoutMs }: ModelSettings): string {
  const digest = installSecret(`model ${sha256(JSON.stringify([provider, name, url, key, timeoutMs]))}`);
  return MODEL_QUEUE_PREFIX + digest.toString("hex", 0, 8);
}

async function isAwaited(db: Database, { place, askedAt }: ModelCall): Promise<boolean> {
  if ((await readTranscript(db, place)).length > 0) return false;
  return Date.now() - askedAt < FRESH_MS || (await desksWithWriter(db)).has(place.desk);
}

async function replyTo(claim: Claim<ModelCall>, settings: ModelSettings, signal: AbortSignal): Promise<Entry> {
  // The SDK loads with the first call, so that a desk that runs on rules never pays for it.
  const call = claim.isLastTry ? () => INTERRUPTED : (await import("@/server/agents/models/sdk")).callModel;
  return entryOf("call", () => call(settings, JSON.parse(claim.data.request), signal), [settings.key ?? ""]);
}

/** The reply goes straight into the transcript, so no finished job is kept. */
async function makeCall(
  db: Database,
  settings: ModelSettings,
  claim: Claim<ModelCall>,
  signal: AbortSignal,
): Promise<void> {
  const { place } = claim.data;
  // An outage costs the call none of its few tries, nor a reply that has been paid for.
  const watching = { topic: claim.queue, signal };
  const isWanted = await throughOutages(db, watching, () => isAwaited(db, claim.data));
  const entry = isWanted && (await replyTo(claim, settings, signal));
  await throughOutages(db, watching, () =>
    finishJob(db, claim, (tx) => Promise.all([entry && writeEntry(tx, place, entry), ring(tx, callId(place))])),
  );
}

/** None where no model is set, so that such a worker takes no call. */
export function modelConsumers(db: Database): Consumer<ModelCall>[] {
  const settings = modelSettings();
  if (!settings) return [];
  return [
    {
      queue: modelQueue(settings),
      atOnce: CALLS_AT_ONCE,
      run: (claim, signal) => makeCall(db, settings, claim, signal),
    },
  ];
}

/** Makes a command a worker for its own model. It may get other desks' calls too, and sees those through unless told to `abandon` them. */
export function whileCallingModel<T>(db: Database, work: () => Promise<T>, abandon?: AbortSignal): Promise<T> {
  const consumers = modelConsumers(db);
  return consumers.length > 0 ? whileRunningJobs(db, consumers, work, { abandon }) : work();
}
