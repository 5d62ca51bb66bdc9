import { execFile } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as fc from "fast-check";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { testDatabase } from "@/server/testing/database";
import { deleteHome, scratchHome } from "@/server/testing/scratch-home";
import { keysFolder } from "./key-files";
import { destroyKey, seal, unseal } from "./seal";
import { checkKeys, installSecret } from "./secrets";

function moveToNewHome() {
  const home = scratchHome();
  vi.stubEnv("COUNTERSIGN_HOME", home);
  onTestFinished(() => deleteHome(home));
}

beforeEach(moveToNewHome);
afterEach(() => vi.unstubAllEnvs());

test("any text comes back as it was sealed, and never seals the same way twice", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), (text) => {
      const sealed = seal("a", text);
      expect(unseal("a", sealed)).toBe(text);
      expect(seal("a", text)).not.toBe(sealed);
    }),
    { seed: 1 },
  );
});

test("altered text, and another subject's, are refused", () => {
  const sealed = seal("a", "secret");
  seal("b", "");
  expect(() => unseal("b", sealed)).toThrow();
  expect(() => unseal("a", (sealed.startsWith("A") ? "B" : "A") + sealed.slice(1))).toThrow();
});

test("destroying a key erases that subject alone, for good", () => {
  const [a, b] = [seal("a", "first"), seal("b", "second")];
  destroyKey("a");
  expect(unseal("a", a)).toBeNull();
  expect(unseal("b", b)).toBe("second");
  expect(() => seal("a", "more")).toThrow(/erased/);
});

test("keys are private files in one folder, whatever a subject is called", () => {
  seal("../outside", "text");
  installSecret("session");
  const modes = readdirSync(keysFolder()).map((name) => statSync(join(keysFolder(), name)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600]);
  expect(statSync(keysFolder()).mode & 0o777).toBe(0o700);
});

test("processes that race to make the same keys agree on them", async () => {
  const script = `
    const { seal } = await import("./server/observability/keys/seal.ts");
    for (let subject = 0; subject < 100; subject++) console.log(seal(String(subject), "text"));`;
  const run = () => promisify(execFile)(process.execPath, ["--import=tsx", "--input-type=module", "-e", script]);
  for (const { stdout } of await Promise.all([run(), run(), run()])) {
    const lines = stdout.trim().split("\n");
    expect(lines.map((sealed, subject) => unseal(String(subject), sealed))).toEqual(Array(100).fill("text"));
  }
});

test("a database refuses a home with no keys, or with other keys", async () => {
  const { db, drop } = await testDatabase();
  onTestFinished(drop);
  await checkKeys(db);
  await checkKeys(db);

  moveToNewHome();
  await expect(checkKeys(db)).rejects.toThrow(`This database's keys are not in ${keysFolder()}.`);
  expect(existsSync(keysFolder())).toBe(false);
  installSecret("session");
  await expect(checkKeys(db)).rejects.toMatchObject({ code: "unavailable" });
});
