import { join } from "node:path";
import { sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { ring, watch } from "@/db/job-bell";
import { ensureQueue, jobQueue, queueJob } from "@/db/job-queue";
import { mcpToolbox } from "@/server/agents/models/mcp";
import { readMcpServers } from "@/server/agents/models/mcp-settings";
import type { ModelRequest } from "@/server/agents/models/model";
import { type ModelPort, modelPort } from "@/server/agents/models/port";
import { modelSettings } from "@/server/agents/models/settings";
import type { Entry } from "@/server/agents/models/transcript";
import { type Place, readTranscript } from "@/server/agents/models/transcript-store";
import { settings } from "@/server/platform/settings";
import { REVIEW } from "./claims";
import { callId, MODEL_QUEUE_PREFIX, type ModelCall, modelQueue } from "./model-calls";

/** A call that is interrupted this often fails. Each try may have been billed. */
const MAX_TRIES = 3;

/** Also drops the calls that a dead process left for a model that nobody has any more. No step waits that long. */
async function prepareQueue(db: Database, queue: string): Promise<void> {
  await ensureQueue(db, queue);
  await db.execute(
    sql`delete from countersign_jobs.job where starts_with(name, ${MODEL_QUEUE_PREFIX}) and created_on < now() - interval '1 day'`,
  );
}

/** After this no worker can add the reply, so the transcript can be sealed. One may just have done so. */
function withdraw(db: Database, queue: string, place: Place): Promise<Entry | undefined> {
  return db.transaction(async (tx) => {
    const boss = jobQueue(tx);
    // A job that is being put back is deleted and inserted, and the first try sees neither row.
    await boss.deleteJob(queue, callId(place));
    await boss.deleteJob(queue, callId(place));
    await ring(tx, REVIEW);
    return (await readTranscript(tx, place))[0];
  });
}

/** A desk's way to the model of the settings, if one is set. Any MCP server that it starts ends with `closing`. */
export function openModelPort(db: Database, desk: number, closing: AbortSignal): ModelPort | undefined {
  const wanted = modelSettings();
  if (!wanted) return undefined;
  const queue = modelQueue(wanted);
  let isPrepared = false;

  async function replyOrQueue(place: Place, request: ModelRequest): Promise<Entry | undefined> {
    const [reply] = await readTranscript(db, place);
    if (reply) return reply;
    if (!isPrepared) await prepareQueue(db, queue);
    isPrepared = true;
    const job: ModelCall = { place, request: JSON.stringify(request), askedAt: Date.now() };
    await queueJob(db, queue, job, { id: callId(place), retryLimit: MAX_TRIES });
  }

  async function call(place: Place, request: ModelRequest, signal: AbortSignal): Promise<Entry> {
    const reply = await watch(db, { topic: callId(place), signal }, () => replyOrQueue(place, request));
    if (reply) return reply;
    // A desk that merely stops leaves the call, whose reply its next writer will find.
    const isTooLate = signal.reason?.name === "TimeoutError";
    return (isTooLate && (await withdraw(db, queue, place))) || Promise.reject(signal.reason);
  }

  const toolbox = mcpToolbox(readMcpServers(join(settings().home, "mcp.json")), closing);
  return modelPort({ db, desk, settings: wanted, toolbox, call });
}
