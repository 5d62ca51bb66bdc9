import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { canonicalJson } from "@/server/platform/hash";
import { openCheckpoint, parseVerifierKey } from "./checkpoint";
import { provesConsistency, provesInclusion } from "./merkle";

const folder = (...path) => join(process.env.SHARED_DIR, "vectors", ...path);
const read = (...path) => readFileSync(folder(...path), "utf8");
const hex = (base64) => Buffer.from(base64 ?? "", "base64").toString("hex");

function tally(file, accepts) {
  const cases = read(file)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const isAccepted = (vector) => accepts(vector, (vector.proof ?? []).map(hex));
  return {
    validAccepted: cases.filter((vector) => !vector.wantErr && isAccepted(vector)).length,
    invalidRejected: cases.filter((vector) => vector.wantErr && !isAccepted(vector)).length,
    wrong: cases.filter((vector) => vector.wantErr === isAccepted(vector)).map((vector) => vector.case),
  };
}

test("inclusion proofs", () => {
  const accepts = ({ leafHash, leafIdx, treeSize, root }, proof) =>
    provesInclusion(hex(leafHash), leafIdx, proof, { size: treeSize, root: hex(root) });
  expect(tally("merkle-inclusion.jsonl", accepts)).toEqual({ validAccepted: 6, invalidRejected: 92, wrong: [] });
});

test("consistency proofs", () => {
  const accepts = ({ size1, root1, size2, root2 }, proof) =>
    provesConsistency({ size: size1, root: hex(root1) }, { size: size2, root: hex(root2) }, proof);
  expect(tally("merkle-consistency.jsonl", accepts)).toEqual({ validAccepted: 6, invalidRejected: 92, wrong: [] });
});

test.each([0, 1, 5, 15])("another log's checkpoint of size %i opens, and fails once changed", (size) => {
  const key = parseVerifierKey(read("checkpoints", "key.vkey"), "key.vkey");
  const note = read("checkpoints", `checkpoint.${size}`);
  expect(openCheckpoint(note, key)).toMatchObject({ size, root: hex(note.split("\n")[2]) });
  expect(() => openCheckpoint(note.replace(`\n${size}\n`, `\n${size + 1}\n`), key)).toThrow("signature does not match");
});

test("canonical JSON", () => {
  const files = readdirSync(folder("jcs", "input"));
  expect(files).toHaveLength(6);
  for (const file of files)
    expect(canonicalJson(JSON.parse(read("jcs", "input", file)))).toBe(read("jcs", "output", file));
});
