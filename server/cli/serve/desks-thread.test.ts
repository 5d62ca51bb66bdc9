import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { runDesksInThread } from "./desks-thread";

const thread = (code) => new Worker(code, { eval: true });

test("an abort waits for the desks to finish", async () => {
  const worker = thread(`
    const { parentPort } = require("node:worker_threads");
    parentPort.once("message", () => setTimeout(() => parentPort.postMessage("committed"), 20));`);
  const said = [];
  worker.on("message", (message) => said.push(message));
  const stopping = new AbortController();
  const running = runDesksInThread(stopping.signal, worker);
  stopping.abort();
  await running.done;
  expect(said).toEqual(["committed"]);
});

test.each([
  ['throw new Error("disk full\\nat line 3")', /^The desks failed: disk full$/],
  ["process.exit(0)", /without being asked/],
])("desks that end by themselves are a failure: %s", async (code, message) => {
  await expect(runDesksInThread(new AbortController().signal, thread(code)).done).rejects.toThrow(message);
});
