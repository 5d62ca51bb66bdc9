import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { Notary } from "@/server/observability/audit/notary";
import { auditStatus } from "@/server/observability/audit/status";
import { verifyFolder } from "@/server/observability/exports/verify-folder";
import { scratchFolder, sign, tradedDesk } from "@/server/testing/audit";
import { testDatabase } from "@/server/testing/database";
import { hasSeaweedFs, startSeaweedFs } from "@/server/testing/seaweedfs";
import { bucketSink } from "./bucket";
import { drainLogs } from "./drain";
import { folderSink } from "./sink";

const { db, drop } = await testDatabase();
afterAll(drop);
afterEach(() => vi.unstubAllEnvs());
const desk = await tradedDesk(db, "desk", 60);
const { install, key } = await Notary.of(db);
const logIn = (folder) => join(folder, install, "logs", "desk");

async function tradeOn() {
  await desk.step();
  await sign(db, "desk");
}

async function expectWhole(folder) {
  const [{ size, last }] =
    await db.$client`select size::int, last_seq::int as last from audit_logs join desks using (name)`;
  expect(await verifyFolder(logIn(folder), key)).toEqual({
    log: "desk",
    state: "verified",
    entries: size,
    signed: size,
    events: last,
    finding: null,
  });
}

/** Its write number `failing` is stored or not, but is never acknowledged. */
function flaky(sink, failing, isStored) {
  let writes = 0;
  async function create(name, text) {
    if (writes++ !== failing) return sink.create(name, text);
    if (isStored) await sink.create(name, text);
    throw new Error("The line went down.");
  }
  return { ...sink, create };
}

async function lagIn(address) {
  vi.stubEnv("COUNTERSIGN_DRAIN", address);
  return (await auditStatus(db)).logs.find(({ name }) => name === "desk").drain;
}

describe("to a folder", () => {
  test.each([1, 2, 3, 4, 5].flatMap((write) => [[write, write % 2 === 0]]))(
    "an outage at write %i (stored: %s) shows as lag, and leaves no gap",
    async (write, isStored) => {
      const sink = folderSink(scratchFolder());
      expect(await drainLogs(db, flaky(sink, write, isStored))).toEqual(["The line went down."]);
      await tradeOn();
      expect(await lagIn(sink.address)).toEqual({
        behind: expect.toSatisfy((count) => count > 0),
        since: expect.any(String),
        problem: "The line went down.",
      });
      expect(await drainLogs(db, sink)).toEqual([]);
      expect(await lagIn(sink.address)).toEqual({ behind: 0, since: null, problem: null });
      await expectWhole(sink.address);
    },
  );

  test("it finds its place again once the database forgets it, and refills a folder that was emptied", async () => {
    const sink = folderSink(scratchFolder());
    await drainLogs(db, sink);
    for (const lose of [
      () => db.$client`delete from drain_positions`,
      () => rmSync(sink.address, { recursive: true }),
    ]) {
      await lose();
      await tradeOn();
      expect(await drainLogs(db, sink)).toEqual([]);
      await expectWhole(sink.address);
    }
  });

  test("a changed file fails verification, and is reported but never written over", async () => {
    const sink = folderSink(scratchFolder());
    await drainLogs(db, sink);
    const file = join(logIn(sink.address), "events", readdirSync(join(logIn(sink.address), "events"))[0]);
    const changed = readFileSync(file, "utf8").replace('"cash":"100000"', '"cash":"900000"');
    chmodSync(file, 0o600);
    writeFileSync(file, changed);
    expect((await verifyFolder(logIn(sink.address), key)).finding.where).toMatch(/^event desk\.\d$/);
    await db.$client`delete from drain_positions`;
    expect(await drainLogs(db, sink)).toEqual([expect.stringContaining("differs from the database")]);
    expect(readFileSync(file, "utf8")).toBe(changed);
  });
});

if (!hasSeaweedFs) process.stderr.write("SKIPPED: the drain's S3 tests, as SeaweedFS's `weed` is not on the PATH.\n");

describe.skipIf(!hasSeaweedFs)("to SeaweedFS", () => {
  let s3: Awaited<ReturnType<typeof startSeaweedFs>>;
  beforeAll(async () => {
    s3 = await startSeaweedFs();
    await s3.send("locked", { method: "PUT", headers: { "x-amz-bucket-object-lock-enabled": "true" } });
    await s3.send("plain", { method: "PUT" });
    return s3.stop;
  });
  const sinkOf = (changes?) => bucketSink({ ...s3.settings, address: "s3://locked/audit", retainDays: 1, ...changes });

  async function download() {
    const folder = scratchFolder();
    for (const [, name] of (await (await s3.send("locked?list-type=2")).text()).matchAll(/<Key>audit\/(.+?)<\/Key>/g)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), await sinkOf().read(name));
    }
    return folder;
  }

  test("it resumes after a lost answer and a spell of refusals, with no gap", async () => {
    expect(await drainLogs(db, flaky(sinkOf(), 3, true))).toEqual(["The line went down."]);
    await tradeOn();
    expect(await drainLogs(db, sinkOf({ secretAccessKey: "wrong" }))).toEqual([
      "The bucket locked answered 403, SignatureDoesNotMatch.",
    ]);
    expect(await drainLogs(db, sinkOf())).toEqual([]);
    await expectWhole(await download());
  });

  test("what it wrote can be neither replaced nor deleted", async () => {
    expect([await sinkOf().create("once", "first"), await sinkOf().create("once", "second")]).toEqual([true, false]);
    const { headers } = await s3.send("locked/audit/once", { method: "HEAD" });
    expect(headers.get("x-amz-object-lock-mode")).toBe("COMPLIANCE");
    const deletion = await s3.send(`locked/audit/once?versionId=${headers.get("x-amz-version-id")}`, {
      method: "DELETE",
    });
    expect([deletion.status, await sinkOf().read("once"), await sinkOf().read("never")]).toEqual([403, "first", null]);
  });

  test.each([
    [{ address: "s3://plain" }, "The bucket plain does not have Object Lock."],
    [{ address: "s3://absent" }, "The bucket absent answered 404, NoSuchBucket."],
    [{ retainDays: undefined }, "has no default retention"],
    [{ accessKeyId: undefined }, "needs AWS_ACCESS_KEY_ID"],
  ])("%j is refused with its cause", async (changes, message) => {
    await expect(sinkOf(changes).create("name", "text")).rejects.toThrow(message);
  });
});
