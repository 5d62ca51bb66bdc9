import { once } from "node:events";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { afterAll, afterEach, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { ownConnection } from "@/db/client";
import { readTranscript } from "@/server/agents/models/transcript-store";
import { settings } from "@/server/platform/settings";
import { runCli } from "@/server/testing/cli";
import { testDatabase } from "@/server/testing/database";
import { startWorker } from "@/server/testing/jobs";
import { flatMarket } from "@/server/testing/market";
import { firstName, MODEL_KEY, modelServer } from "@/server/testing/model-server";
import { writeDataFolder } from "@/server/trading/files/write-folder";
import { claimNext } from "./claims";
import { modelConsumers } from "./model-calls";
import { openModelPort } from "./model-port";

const { db, url, drop } = await testDatabase();
const NEVER = new AbortController().signal;
const FUTURE = 1e15;
const DESK = 1_000;
const SOON = { timeout: 20_000 };
let decision = 0;

afterEach(() => vi.unstubAllEnvs());
afterAll(drop);

/** A model that answers with the number of the request, and not before `answer` is called. */
async function slowModel() {
  const gate = new AbortController();
  const opened = once(gate.signal, "abort");
  const server = await modelServer((_, count) => opened.then(() => ({ count })));
  onTestFinished(server.close);
  for (const [name, value] of Object.entries(server.env())) vi.stubEnv(name, value);
  decision++;
  return { ...server, answer: () => gate.abort(), hears: (n) => vi.waitUntil(() => server.heard.length === n, SOON) };
}

/** Each time on a new port, as a new writer of the desk would. */
function consult(signal = NEVER, key = "step") {
  const inquiry = { system: "", task: `Count, and keep ${MODEL_KEY} safe`, schema: z.object({ count: z.int() }) };
  return openModelPort(db, DESK, NEVER).consult("count", inquiry, { decision, key, signal });
}

const worker = (consumers = modelConsumers(db)) => startWorker(db, consumers, { pollMs: 3_600_000 });
const queued = () => db.execute("select data::text, state from countersign_jobs.job");
const holds = (count) => expect.poll(queued, SOON).toHaveLength(count);
/** The desk has no writer here, so a call's age decides whether it is made. */
const askedAt = (time) =>
  db.execute(sql`update countersign_jobs.job set data = data || ${JSON.stringify({ askedAt: time })}::jsonb`);
const recorded = async () => (await readTranscript(db, { desk: DESK, decision, key: "step" })).map(({ type }) => type);

test("a call outlives its desk's writer, and the next writer waits for it instead of paying again", async () => {
  const model = await slowModel();
  worker();
  const stop = new AbortController();
  const first = consult(stop.signal);
  await model.hears(1);
  stop.abort();
  await first;
  const second = consult();
  model.answer();
  expect(await second).toMatchObject({ output: { count: 1 }, account: { calls: 1 } });
  await holds(0);
  expect(model.heard).toHaveLength(1);
});

test("a call waits for a worker with the same model and key, and the queue holds no key", async () => {
  const model = await slowModel();
  model.answer();
  const own = modelConsumers(db);
  const answer = consult();
  await holds(1);
  expect(JSON.stringify([await queued(), await db.execute("select * from countersign_jobs.queue")])).not.toContain(
    MODEL_KEY,
  );

  for (const [name, value] of [
    ["COUNTERSIGN_MODEL_KEY", "another key"],
    ["COUNTERSIGN_MODEL", "compatible:another"],
  ]) {
    vi.stubEnv(name, value);
    worker();
    await consult(NEVER, name);
  }
  vi.stubEnv("COUNTERSIGN_MODEL", "");
  expect([modelConsumers(db), await queued()]).toMatchObject([[], [{ state: "created" }]]);

  worker(own);
  expect(await answer).toMatchObject({ output: { count: 3 } });
  expect(model.heard[2].key).toBe(`Bearer ${MODEL_KEY}`);
});

test("a conversation is not finished by another model than the one that its record names", async () => {
  const model = await slowModel();
  model.answer();
  const stop = new AbortController();
  const first = consult(stop.signal);
  await holds(1);
  stop.abort();
  const { account } = await first;
  await db.execute("delete from countersign_jobs.job");

  vi.stubEnv("COUNTERSIGN_MODEL", "compatible:another");
  worker();
  const error = `It began with ${account.model}, and the model is now compatible:another`;
  expect(await consult()).toMatchObject({ error, account: { model: account.model } });
  expect([model.heard, await recorded()]).toEqual([[], ["prompt", "call"]]);
});

test("an outage before a call costs none of its tries", async () => {
  const model = await slowModel();
  model.answer();
  const answer = consult();
  await holds(1);
  await askedAt(FUTURE);
  await db.execute("update countersign_jobs.job set retry_limit = 1");
  await db.transaction(async (tx) => {
    await tx.execute("lock table transcripts");
    worker();
    await expect.poll(queued, SOON).toMatchObject([{ state: "active" }]);
    const cutOff = `select pg_terminate_backend(pid) from pg_locks where not granted
      and database = (select oid from pg_database where datname = current_database())`;
    await expect.poll(() => tx.execute(cutOff), SOON).not.toHaveLength(0);
  });
  expect(await answer).toMatchObject({ output: { count: 1 } });
});

test("many calls overlap on one worker, and move to another when it stops", async () => {
  const model = await slowModel();
  const stop = worker();
  const answers = Array.from({ length: 16 }, (_, step) => consult(NEVER, `step ${step}`));
  await model.hears(16);
  worker();
  await stop();
  await model.hears(32);
  model.answer();
  const counts = (await Promise.all(answers)).map(({ output }) => output.count);
  expect([new Set(counts).size, Math.min(...counts)]).toEqual([16, 17]);
});

test("a call that ran out of time is withdrawn, and a late reply is not added to the sealed record", async () => {
  const model = await slowModel();
  const deadline = new AbortController();
  const answer = consult(deadline.signal);
  await holds(1);
  await askedAt(FUTURE);
  const [consumer] = modelConsumers(db);
  const own = ownConnection(db);
  onTestFinished(() => own.$client.end());
  const calling = consumer.run(await claimNext(own, consumer), NEVER);
  await model.hears(1);
  deadline.abort(new DOMException("", "TimeoutError"));
  expect(await answer).toMatchObject({ error: "It ran out of time" });
  model.answer();
  await calling;
  expect([await recorded(), await queued()]).toEqual([["prompt"], []]);
});

test("a call that is interrupted three times fails, and is not paid for again", async () => {
  const model = await slowModel();
  const answer = consult();
  await holds(1);
  await askedAt(FUTURE);
  for (const count of [1, 2, 3]) {
    const stop = worker();
    await model.hears(count);
    await stop();
  }
  worker();
  expect(await answer).toMatchObject({ error: expect.stringContaining("interrupted") });
  expect(model.heard).toHaveLength(3);
});

test("a call left behind by a desk that nobody runs is dropped unpaid", async () => {
  const model = await slowModel();
  const stop = new AbortController();
  const answer = consult(stop.signal);
  await holds(1);
  stop.abort();
  await answer;
  await askedAt(0);
  worker();
  await holds(0);
  expect([model.heard, await recorded()]).toEqual([[], ["prompt"]]);
});

test("the backtest command calls the model of its own environment, with no server", async () => {
  const server = await modelServer((heard) => firstName(heard));
  onTestFinished(server.close);
  const folder = join(settings().home, "model-calls");
  const data = flatMarket();
  await writeDataFolder(folder, data, true);
  const args = ["backtest", "--desk", "value", "--data", folder, "--from", data.bars.at(-1).date];
  const { status, stderr } = await runCli(args, { env: { ...server.env(), DATABASE_URL: url } });
  expect([status, stderr]).toEqual([0, expect.not.stringContaining("failed")]);
  expect(server.heard.map(({ role }) => role)).toEqual(["researcher", "decision maker"]);
  expect(await queued()).toEqual([]);
});
