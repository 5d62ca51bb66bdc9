import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { sha256 } from "@/server/platform/hash";
import { projectRoot } from "@/server/platform/project-root";
import { scratchFolder } from "@/server/testing/audit";
import { openArchive, writeArchive } from "./archive";
import { assertWritable } from "./back-up";

const whole = readFileSync(join(projectRoot(), "server/testing/fixtures/0.1.0/backup.zip"));
const files = unzipSync(whole);
const manifest = JSON.parse(Buffer.from(files["manifest.json"]).toString());

function repacked(changed, described = {}) {
  const text = Buffer.from(JSON.stringify({ ...manifest, ...described }));
  const entries = Object.entries({ ...files, "manifest.json": text, ...changed }).filter(([, bytes]) => bytes);
  return zipSync(Object.fromEntries(entries), { level: 0 });
}

const adding = (name) => () =>
  repacked({ [name]: Buffer.from("x") }, { files: { ...manifest.files, [name]: sha256("x") } });
const flipped = (bytes, at) => Buffer.from(bytes).fill(bytes[at] ^ 1, at, at + 1);

function withAnotherDate() {
  const bytes = Buffer.from(repacked({}));
  return flipped(bytes, bytes.lastIndexOf(manifest.madeAt) + 3);
}

test.each([
  ["is empty", () => "", "is cut short, or is not a backup"],
  ["is cut", () => whole.subarray(0, -30), "is cut short"],
  ["has a flipped bit", () => flipped(whole, whole.length >> 1), "is damaged or was changed"],
  ["has a flipped bit in its manifest", withAnotherDate, "manifest.json fails its checksum"],
  ["has an edited table", () => repacked({ "database/people.tsv": Buffer.from("id\n") }), "people.tsv fails its"],
  ["lacks a key", () => repacked({ "keys/install.key": null }), "it lacks keys/install.key"],
  ["has a file too many", () => repacked({ "mcp.json": Buffer.from("{}") }), "mcp.json fails its checksum"],
  ["is another zip", () => repacked({ "manifest.json": null }), "is not a countersign-backup file"],
  ["has a later format", () => repacked({}, { version: 2 }), "has version 2, and this program reads version 1"],
  ["has a later schema", () => repacked({}, { migrations: [9e12] }), "made by a later version"],
  ["climbs out of the home", adding("data/../../x"), "invalid relative path"],
  ["has an absolute path", adding("/x"), "absolute path"],
  ["names the local database", adding("postgres/data/postgresql.conf"), "has no place in a backup"],
  ["has a path for a branch", () => repacked({}, { branch: "../keys" }), "has no valid branch"],
])("refuses a file that %s", async (_, make, message) => {
  const file = join(scratchFolder(), "backup.zip");
  writeFileSync(file, make());
  await expect(openArchive(file)).rejects.toMatchObject({ code: "invalid", message: expect.stringContaining(message) });
});

test("a backup that fails midway leaves the earlier one, and no other file", async () => {
  const folder = scratchFolder();
  const file = join(folder, "backup.zip");
  writeFileSync(file, whole);
  expect(() => assertWritable(file, false)).toThrow("add --replace");
  async function* rows() {
    yield "id\n";
    throw new Error("The database went away.");
  }
  await expect(writeArchive(file, { "database/people.tsv": rows() }, manifest)).rejects.toThrow("went away");
  expect([readdirSync(folder), readFileSync(file).equals(whole)]).toEqual([["backup.zip"], true]);
});
