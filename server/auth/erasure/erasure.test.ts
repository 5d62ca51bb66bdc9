import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { closeDatabase } from "@/db/connect";
import { installJobQueue } from "@/db/job-queue";
import { readerOf } from "@/server/api/audit/reader";
import { removePerson } from "@/server/auth/access";
import { namesOf } from "@/server/auth/people";
import { Notary } from "@/server/observability/audit/notary";
import { openProven } from "@/server/observability/audit/proofs";
import { drainLogs } from "@/server/observability/drain/drain";
import { folderSink } from "@/server/observability/drain/sink";
import { checkDecisionFile } from "@/server/observability/exports/decision-file";
import { decisionReport } from "@/server/observability/exports/decision-report";
import { exportDecision } from "@/server/observability/exports/export-decision";
import { exportPeriod } from "@/server/observability/exports/period-export";
import { keysFolder } from "@/server/observability/keys/key-files";
import { saveChannel } from "@/server/observability/notices/channels";
import { impose } from "@/server/orchestrator/halts";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { scratchFolder, sign } from "@/server/testing/audit";
import { testDatabase } from "@/server/testing/database";
import { staffedDesk } from "@/server/testing/operators";
import { addPerson, trySignIn } from "@/server/testing/people";
import { startWebhook } from "@/server/testing/receivers";
import { countersignErasure, declineErasure, enforceErasures, liftHold, placeHold, requestErasure } from "./erase";
import { receiptOf, syncErasures } from "./receipts";
import { listSubjects, previewErasure } from "./subjects";

const MARKER = "zqmarkerqz";

async function fresh(original?) {
  const database = await testDatabase(original);
  onTestFinished(database.drop);
  return database;
}

const nameOf = async (db, { id }) => (await namesOf(db, [id]))[id];

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1")).join("\n");
}

async function everyRow(db) {
  const tables =
    await db.$client`select schemaname, tablename from pg_tables where schemaname in ('public', 'countersign_jobs')`;
  const rows = tables.map(({ schemaname, tablename }) =>
    db.$client.unsafe(`select t::text from "${schemaname}"."${tablename}" t`),
  );
  return JSON.stringify(await Promise.all(rows));
}

function dumpOf({ $client: { options } }) {
  const connection = [`--host=${options.host[0]}`, `--username=${options.user}`, options.database];
  const { error, status, stdout, stderr } = spawnSync("pg_dump", connection, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (error) {
    process.stderr.write("SKIPPED: searching a dump, as pg_dump is not on the PATH. Every table is still searched.\n");
    return "";
  }
  expect([status, stderr, stdout]).toEqual([0, "", expect.stringContaining("audit_entries")]);
  return stdout;
}

test("a marker in a name and a comment is readable nowhere after erasure, and every proof still holds", async () => {
  const { db } = await fresh();
  const admin = await addPerson(db, "admin", ["admin"], "restricted");
  const compliance = await addPerson(db, "compliance", ["compliance"]);
  const leaver = await addPerson(db, MARKER, ["operator"], "confidential");
  const webhook = await startWebhook();
  onTestFinished(webhook.stop);
  await installJobQueue(db);
  await saveChannel(db, admin.id, { channel: "webhook", url: webhook.url });
  const t = await staffedDesk(db);
  const request = await t.escalate(leaver, 60);
  await t.answer(leaver, { ...request, choice: "reject", reason: `Because of ${MARKER}` });
  await impose(db, { mode: "halt", by: leaver.id, reason: `Halted by ${MARKER}` });
  await t.settle();
  await trySignIn(db, leaver.email, "a wrong password");
  await placeHold(db, compliance.id, leaver.id, `The case of ${MARKER}`);
  await liftHold(db, compliance.id, leaver.id);

  const reader = readerOf(db, admin);
  const csv = async (log) => textOf(await exportPeriod(db, { log, format: "csv" }, reader));
  const shown = async () => [
    JSON.stringify(await decisionReport(db, request.id, reader)),
    await csv(t.name),
    await csv("_install"),
    JSON.stringify(await listSubjects(db)),
  ];
  for (const text of await shown()) expect(text).toContain(MARKER);
  expect(await previewErasure(db, leaver.id)).toMatchObject({
    answers: 1,
    comments: 1,
    entries: expect.arrayContaining([{ log: t.name, count: 2 }]),
  });
  const sink = folderSink(scratchFolder());
  await drainLogs(db, sink);

  await removePerson(db, admin.id, leaver.id);
  await requestErasure(db, compliance.id, leaver.id);
  await countersignErasure(db, admin.id, leaver.id);
  await syncErasures(db, sink);
  await sign(db, t.name);
  await drainLogs(db, sink);

  expect(await db.$client`select from countersign_jobs.job`).not.toHaveLength(0);
  const file = await exportDecision(db, request.id, reader);
  const serverLog = readFileSync(join(keysFolder(), "..", "postgres", "server.log"), "latin1");
  const places = [
    await everyRow(db),
    dumpOf(db),
    filesIn(sink.address),
    serverLog,
    JSON.stringify(file),
    ...(await shown()),
  ];
  const spellings = new RegExp(`${MARKER}|${Buffer.from(MARKER).toString("hex")}`, "i");
  expect(places.map((text) => spellings.test(text))).toEqual(places.map(() => false));

  const { key } = await Notary.of(db);
  expect((await verifyStored(db)).map(({ state }) => state)).toEqual(["verified", "verified"]);
  expect(checkDecisionFile(file, key)).toMatchObject({ ok: true, result: "rejected-by-person" });
  expect(
    (await decisionReport(db, request.id, reader)).nodes.find(({ type }) => type === "request.answered").placeholder,
  ).toBe("erased");
  const receipt = await receiptOf(db, leaver.id);
  expect(openProven(receipt.record, "_install", key)).toMatchObject([
    { person: leaver.id, actor: admin.id, requestedBy: compliance.id },
  ]);
  expect(filesIn(sink.address)).toContain(receipt.erasedAt);
});

test("it takes a removed account, two people and no legal hold", async () => {
  const { db } = await fresh();
  const admin = await addPerson(db, "admin", ["admin"]);
  const compliance = await addPerson(db, "compliance", ["compliance"]);
  const leaver = await addPerson(db, "leaver", ["reviewer"]);
  await expect(requestErasure(db, admin.id, leaver.id)).rejects.toThrow("still has an account");
  await removePerson(db, admin.id, leaver.id);
  expect(await requestErasure(db, admin.id, leaver.id)).toBe("waiting");
  await expect(countersignErasure(db, admin.id, leaver.id)).rejects.toThrow("somebody else");
  await placeHold(db, compliance.id, leaver.id, "An inquiry");
  await expect(countersignErasure(db, compliance.id, leaver.id)).rejects.toThrow("legal hold");
  await declineErasure(db, compliance.id, leaver.id);
  await expect(requestErasure(db, admin.id, leaver.id)).rejects.toThrow("legal hold");
  await liftHold(db, compliance.id, leaver.id);
  await expect(countersignErasure(db, compliance.id, leaver.id)).rejects.toThrow("already been answered");
  expect(await nameOf(db, leaver)).toBe("leaver");
});

test("a lone approver's erasure is self-approved, and a restore from older backups does not undo it", async () => {
  const backup = await fresh();
  const admin = await addPerson(backup.db, "admin", ["admin"]);
  const leaver = await addPerson(backup.db, "leaver", ["reviewer"]);
  const { install } = await Notary.of(backup.db);
  await closeDatabase(backup.db);
  const keyFile = join(keysFolder(), `subject-${leaver.id}.key`);
  const oldKey = readFileSync(keyFile);

  const { db } = await fresh(backup);
  const sink = folderSink(scratchFolder());
  await removePerson(db, admin.id, leaver.id);
  expect(await requestErasure(db, admin.id, leaver.id)).toBe("erased");
  expect((await receiptOf(db, leaver.id)).record.entries[0].entry).toContain('"selfApproved":true');
  await syncErasures(db, sink);
  writeFileSync(keyFile, oldKey);
  await enforceErasures(db);
  expect(await nameOf(db, leaver)).toBe("Erased person");

  const { db: restored } = await fresh(backup);
  writeFileSync(keyFile, oldKey);
  expect(await nameOf(restored, leaver)).toBe("leaver");
  await syncErasures(restored, sink);
  expect([await nameOf(restored, leaver), await trySignIn(restored, leaver.email)]).toEqual([
    "Erased person",
    expect.toSatisfy((session) => !session),
  ]);

  const listed = join(sink.address, install, "erasures");
  writeFileSync(join(listed, "000000000001.json"), filesIn(listed).replaceAll(leaver.id, admin.id));
  await expect(syncErasures(db, sink)).rejects.toThrow("not a receipt that this install signed");
  expect(await nameOf(db, admin)).toBe("admin");
});
