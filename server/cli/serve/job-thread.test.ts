import { afterEach, expect, test, vi } from "vitest";
import { isOutage } from "@/db/outage";
import { emptyDatabase } from "@/server/testing/database";
import { runJobInThread } from "./job-thread";

afterEach(() => vi.unstubAllEnvs());

test("a job's thread that the database turns away reports an outage", async () => {
  const { url, drop } = await emptyDatabase();
  await drop();
  vi.stubEnv("DATABASE_URL", url);
  const error = await runJobInThread({}, new AbortController().signal).catch((thrown) => thrown);
  expect([error.message, isOutage(error)]).toEqual([expect.stringContaining("Cannot reach the database"), true]);
});
