import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { changeAccess, removePerson } from "@/server/auth/access";
import { requestErasure } from "@/server/auth/erasure/erase";
import { receiptOf, syncErasures } from "@/server/auth/erasure/receipts";
import { listSubjects } from "@/server/auth/erasure/subjects";
import { resetAsHost } from "@/server/auth/host";
import { personOfSession } from "@/server/auth/sessions";
import { Notary } from "@/server/observability/audit/notary";
import { drainLogs } from "@/server/observability/drain/drain";
import { folderSink } from "@/server/observability/drain/sink";
import { verifyFolder } from "@/server/observability/exports/verify-folder";
import { readKey } from "@/server/observability/keys/key-files";
import { keyName } from "@/server/observability/keys/seal";
import { bearerOf, registerAgent, registrationSchema } from "@/server/orchestrator/outside/tokens";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { scratchFolder, sign } from "@/server/testing/audit";
import { testDesk } from "@/server/testing/desk";
import { emptyTarget, newInstall, restoreFile, takeBackup } from "@/server/testing/installs";
import { addPerson, trySignIn } from "@/server/testing/people";

async function drainTo(db, folder) {
  await sign(db, "_install");
  await syncErasures(db, folderSink(folder));
  expect(await drainLogs(db, folderSink(folder))).toEqual([]);
}

function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]));
}

/** The leaver has an account in the backup, and is erased afterwards. */
async function erasedAfterBackup(drain) {
  const { db, home } = await newInstall();
  const admin = await addPerson(db, "admin", ["admin"]);
  const leaver = await addPerson(db, "leaver", ["reviewer"]);
  const [stayer, removed] = [await addPerson(db, "stayer", ["reviewer"]), await addPerson(db, "removed", ["reviewer"])];
  if (drain) await drainTo(db, drain);
  const file = await takeBackup();
  await removePerson(db, admin.id, leaver.id);
  await requestErasure(db, admin.id, leaver.id);
  await sign(db, "_install");
  return { db, home, file, admin, leaver, stayer, removed };
}

async function expectErased({ db, erased }, leaver) {
  expect(erased).toEqual([leaver.id]);
  expect(readKey(keyName(leaver.id))).toHaveLength(0);
  expect((await listSubjects(db)).map(({ name }) => name)).toEqual(["admin", "Erased person", "stayer", "removed"]);
  expect(await trySignIn(db, leaver.email)).toBeNull();
  expect(await verifyStored(db)).toMatchObject([{ state: "verified" }]);
}

test("a drain keeps people erased and access withdrawn, and goes on beside what it holds", async () => {
  const drain = scratchFolder();
  const { db, file, admin, leaver, stayer, removed } = await erasedAfterBackup(drain);
  await removePerson(db, admin.id, removed.id);
  await changeAccess(db, admin.id, { person: stayer.id, grant: [], revoke: ["reviewer"], clearance: "public" });
  await changeAccess(db, admin.id, { person: admin.id, grant: [], revoke: [], clearance: "restricted" });
  await resetAsHost(db, stayer.email, "the old password had leaked");
  await drainTo(db, drain);
  const evidence = filesIn(drain);

  await emptyTarget();
  await expect(restoreFile(file)).rejects.toThrow(`COUNTERSIGN_DRAIN is not set. It was ${drain}.`);
  vi.stubEnv("COUNTERSIGN_DRAIN", scratchFolder());
  await expect(restoreFile(file)).rejects.toThrow("holds nothing of this install");
  vi.stubEnv("COUNTERSIGN_DRAIN", drain);
  const restored = await restoreFile(file);
  await expectErased(restored, leaver);
  expect(restored.withdrawn).toEqual([
    "removed is no longer reviewer.",
    "removed is removed.",
    "stayer is no longer reviewer.",
    "stayer is cleared for public.",
    "stayer had changed their password, and needs a new one.",
  ]);
  for (const { email } of [stayer, removed]) expect(await trySignIn(restored.db, email)).toBeNull();

  await drainTo(restored.db, drain);
  expect(filesIn(drain)).toMatchObject(evidence);
  const { key, install } = await Notary.of(restored.db);
  for (const branch of [install, restored.branch])
    expect((await verifyFolder(join(drain, branch, "logs", "_install"), key)).state).toBe("verified");
});

test("a home that outlived its database keeps people erased, and its later checkpoints as evidence", async () => {
  const { db, home, file, leaver } = await erasedAfterBackup();
  const evidence = filesIn(join(home, "checkpoints"));

  await emptyTarget(home);
  const restored = await restoreFile(file);
  await expectErased(restored, leaver);
  expect(restored.ahead).toMatchObject([{ log: "_install", restored: 4, signed: 7 }]);
  expect(filesIn(join(home, "checkpoints"))).toMatchObject(evidence);
  expect(await verifyStored(db)).toMatchObject([{ state: "verified", signed: 7 }]);
});

test("with neither, it takes the host's word and the receipts", async () => {
  const { db, file, leaver } = await erasedAfterBackup();
  const [receipt, forged] = ["receipt.json", "forged.json"].map((name) => join(scratchFolder(), name));
  const text = JSON.stringify(await receiptOf(db, leaver.id));
  writeFileSync(receipt, text);
  writeFileSync(forged, text.replace('\\"actor\\":\\"', '\\"actor\\":\\"x'));

  await emptyTarget();
  await expect(restoreFile(file)).rejects.toThrow("nothing here says who was erased");
  await expect(restoreFile(file, { erasuresChecked: true, receipt: [forged] })).rejects.toThrow("is not a receipt");
  await expectErased(await restoreFile(file, { erasuresChecked: true, receipt: [receipt] }), leaver);
});

test("no session or agent's token outlives a restore", async () => {
  const { db, home } = await newInstall();
  const admin = await addPerson(db, "admin", ["admin"]);
  const session = await trySignIn(db, admin.email);
  await testDesk({ db });
  const terms = { scopes: ["read"], version: "1", space: "research", clearance: "internal" };
  const agent = registrationSchema.parse({ desk: "test", name: "reader", owner: "Research", ...terms });
  const { token } = await registerAgent(db, admin, agent);
  const file = await takeBackup();

  await emptyTarget(home);
  const restored = await restoreFile(file);
  expect(await personOfSession(restored.db, session)).toBeNull();
  expect([restored.revoked, await bearerOf(restored.db, token)]).toEqual([["ext-reader on test"], undefined]);
});
