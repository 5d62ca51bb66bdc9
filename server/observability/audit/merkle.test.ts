import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sha256 } from "@/server/platform/hash";
import { openCheckpoint, parseVerifierKey, signCheckpoint, signerOf } from "./checkpoint";
import { consistencyPath, inclusionPath, nodeHash, provesConsistency, provesInclusion, rootOf } from "./merkle";

fc.configureGlobal({ seed: 6962, numRuns: 150 });

const LEAVES = Array.from({ length: 300 }, (_, index) => sha256(String(index)));
const treeOf = (size, leaves = LEAVES) => ({ size, root: rootOf(leaves.slice(0, size)) });
const hashesOf = (path, leaves = LEAVES) => path.map(({ start, end }) => rootOf(leaves.slice(start, end)));
const sizeAndLeaf = fc
  .integer({ min: 1, max: LEAVES.length })
  .chain((size) => fc.tuple(fc.constant(size), fc.nat(size - 1)));

function byDefinition(leaves) {
  if (leaves.length === 1) return leaves[0];
  const split = 2 ** Math.ceil(Math.log2(leaves.length) - 1);
  return nodeHash(byDefinition(leaves.slice(0, split)), byDefinition(leaves.slice(split)));
}

test("a tree grown leaf by leaf has the root that RFC 6962 defines", async () => {
  await fc.assert(fc.property(sizeAndLeaf, ([size]) => treeOf(size).root === byDefinition(LEAVES.slice(0, size))));
});

test("an inclusion proof holds for its leaf and place, and not once changed or cut", async () => {
  await fc.assert(
    fc.property(sizeAndLeaf, ([size, index]) => {
      const proof = hashesOf(inclusionPath(index, size));
      const proves = (leaf, place, hashes) => provesInclusion(leaf, place, hashes, treeOf(size));
      expect(proves(LEAVES[index], index, proof)).toBe(true);
      expect(proves(sha256("other"), index, proof)).toBe(false);
      expect(proves(LEAVES[index], index + 1, proof)).toBe(false);
      for (const step of proof.keys()) {
        expect(proves(LEAVES[index], index, proof.with(step, sha256("other")))).toBe(false);
        expect(proves(LEAVES[index], index, proof.toSpliced(step, 1))).toBe(false);
      }
    }),
  );
});

test("a tree that grew has a consistency proof, and one with a changed leaf has none", async () => {
  await fc.assert(
    fc.property(sizeAndLeaf, fc.nat(), ([size, last], pick) => {
      const path = consistencyPath(last + 1, size);
      const forged = LEAVES.with(pick % (last + 1), sha256("other"));
      expect(provesConsistency(treeOf(last + 1), treeOf(size), hashesOf(path))).toBe(true);
      expect(provesConsistency(treeOf(last + 1), treeOf(size, forged), hashesOf(path, forged))).toBe(false);
    }),
  );
});

test("paths stay short past 2^32 leaves", () => {
  expect(inclusionPath(2 ** 39 + 5, 2 ** 40)).toHaveLength(40);
});

const signer = signerOf("example.com/log", Buffer.alloc(32, 1));
const other = signerOf("example.com/log", Buffer.alloc(32, 2));
const signed = signCheckpoint("example.com/log/desk", treeOf(7), signer);

test("a checkpoint opens with its published key alone, also beside a witness's signature", () => {
  const witnessed = signed.note + signCheckpoint(signed.origin, signed, other).note.split("\n\n")[1];
  expect(openCheckpoint(witnessed, parseVerifierKey(`${signer.vkey}\r\n`, "key"))).toMatchObject(treeOf(7));
  expect(() => openCheckpoint(signed.note, other)).toThrow("not signed by the key");
  expect(() => parseVerifierKey(signer.vkey.replace("log", "gol"), "key.vkey")).toThrow("key.vkey is not");
});

test("no character of a checkpoint's text can be changed", () => {
  for (let place = 0; place < signed.note.indexOf("\n\n"); place++) {
    const changed = [...signed.note].with(place, signed.note[place] === "1" ? "2" : "1").join("");
    expect(() => openCheckpoint(changed, signer)).toThrow();
  }
});
