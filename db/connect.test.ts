import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { emptyDatabase } from "@/server/testing/database";
import { closeDatabase, openDatabase } from "./connect";

test("racing first opens apply each migration once", async () => {
  const { url, drop } = await emptyDatabase();
  onTestFinished(drop);
  const pools = await Promise.all([1, 2, 3, 4].map(() => openDatabase(url)));
  const applied = await pools[0].$client`select count(*)::int as times from drizzle.countersign group by hash`;
  await Promise.all(pools.map(closeDatabase));
  expect(new Set(applied.map((row) => row.times))).toEqual(new Set([1]));
});

test("an unreachable database is named, and its password is not", async () => {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  const error = await openDatabase(`postgres://desk:hunter2@127.0.0.1:${port}/desk`).catch((thrown) => thrown);
  expect(error.code).toBe("unavailable");
  expect(error.message).toContain(`Cannot reach the database at 127.0.0.1:${port}`);
  expect(error.message).not.toContain("hunter2");
});
