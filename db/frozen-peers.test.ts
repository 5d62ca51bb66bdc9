import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { expect, onTestFinished, test } from "vitest";
import { SESSION_PREFIX } from "@/server/platform/process-name";
import { testDatabase } from "@/server/testing/database";
import { pulseOn } from "./frozen-peers";

const SILENCE_SECONDS = 2;

test("a silent process loses its locks even in a COPY, while one with a pulse and a plain command keep theirs", async () => {
  const { db, url, drop } = await testDatabase();
  onTestFinished(drop);
  async function holding(lock: number, name: string) {
    const sql = postgres(url, { max: 1, connection: { application_name: name } });
    onTestFinished(() => sql.end({ timeout: 0 }));
    await sql`select pg_advisory_lock(${lock})`;
    return sql;
  }
  const frozen = await holding(1, `${SESSION_PREFIX}frozen`);
  await holding(2, `${SESSION_PREFIX}busy`);
  const pulseOfBusy = await holding(3, `${SESSION_PREFIX}busy`);
  await holding(4, "countersign");
  (await frozen`copy tallies from stdin`.writable()).on("error", () => {});

  const pulse = pulseOn(db.$client, SILENCE_SECONDS);
  await sleep(SILENCE_SECONDS * 1000);
  // Both have been silent, as after a pause of Postgres itself.
  expect(await pulse()).toEqual([]);
  await pulseOfBusy`select`;
  expect(await pulse()).toEqual(["frozen"]);
  const held = async () =>
    (
      await db.$client`select objid::int from pg_locks join pg_database on oid = database
        where locktype = 'advisory' and datname = current_database() order by 1`.values()
    ).flat();
  await expect.poll(held, { timeout: 30_000 }).toEqual([2, 3, 4]);
});
