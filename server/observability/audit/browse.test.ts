import * as fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { sign, tamper, tradedDesk } from "@/server/testing/audit";
import { testDatabase } from "@/server/testing/database";
import { growInstallLog } from "@/server/testing/grow-log";
import { browseEntries, filterChoices } from "./browse";
import { leafHash } from "./chain";
import { signCheckpoint } from "./checkpoint";
import { provesInclusion, rootOf } from "./merkle";
import { Notary } from "./notary";
import { proveEntry, proveGrowth } from "./proofs";
import { openLog } from "./seek";

const { db, drop } = await testDatabase();
afterAll(drop);
const notary = await Notary.of(db);
const reader = { id: "host", clearance: "restricted", namesOf: async () => ({}) };

const HOUR_MS = 3_600_000;
const recordAt = (index) => ({
  at: new Date(Date.parse("2020-01-01T05:00Z") + index * HOUR_MS).toISOString(),
  kind: index % 997 === 0 ? "rare" : index % 2 ? "odd" : "even",
  actor: index % 5_000 === 1 ? ["first", "second"] : index % 2 ? "first" : "third",
  person: "third",
});
const lines = [];
const checkpoints = [];
for (const count of [1, 254, 1, 256, 700, 15_000]) {
  lines.push(...(await growInstallLog(db, count, recordAt)));
  checkpoints.push(await sign(db, "_install"));
}

async function indexesOf(log, filter) {
  const found = [];
  let cursor: number | undefined;
  do {
    const page = await browseEntries(db, await openLog(db, log), { ...filter, cursor }, reader);
    found.push(...page.rows.map(({ index }) => index));
    cursor = page.next;
  } while (cursor !== undefined);
  return found;
}

const where = (holds) => [...lines.keys()].filter((index) => holds(recordAt(index), index)).reverse();

test("each checkpoint has the root of the entries so far, and the log extends them all", async () => {
  for (const { size, root, note } of checkpoints) {
    expect(root).toBe(rootOf(lines.slice(0, size).map(leafHash)));
    expect((await proveGrowth(db, notary, "_install", note.replaceAll("\n", "\r\n"))).holds).toBe(true);
  }
  const fork = signCheckpoint(checkpoints[0].origin, { size: 300, root: checkpoints[0].root }, notary.key);
  expect((await proveGrowth(db, notary, "_install", fork.note)).holds).toBe(false);
  await expect(proveGrowth(db, notary, "_install", "hello")).rejects.toThrow("not a signed checkpoint");
});

test("any entry has an inclusion proof", async () => {
  const isProven = async (index) => {
    const { proof, checkpoint } = await proveEntry(db, notary, "_install", index);
    return provesInclusion(leafHash(lines[index]), index, proof, checkpoint);
  };
  await fc.assert(fc.property(fc.nat(lines.length - 1), isProven), {
    seed: 1,
    numRuns: 40,
    examples: [[0], [255], [256], [lines.length - 1]],
  });
  await expect(isProven(lines.length)).rejects.toThrow("has no entry");
});

test("a wrong stored subtree is never handed out or signed over", async () => {
  await tamper(db, "update audit_subtrees set hash = sha256('x')");
  await expect(proveEntry(db, notary, "_install", 0)).rejects.toThrow("does not lead to the signed root");
  lines.push(...(await growInstallLog(db, 1, recordAt)));
  expect((await sign(db, "_install")).root).toBe(rootOf(lines.map(leafHash)));
  expect((await proveEntry(db, notary, "_install", 0)).entry).toBe(lines[0]);
});

test("filters find exactly their entries, also in a long tail that is not signed yet", async () => {
  lines.push(...(await growInstallLog(db, 14_000, recordAt)));
  expect(await indexesOf("_install", { kind: "rare" })).toEqual(where(({ kind }) => kind === "rare"));
  expect(await indexesOf("_install", { actor: "second" })).toEqual(where((_, index) => index % 5_000 === 1));
  expect(await indexesOf("_install", { kind: "rare", actor: "third" })).toEqual(
    where((_, index) => index % 1_994 === 0),
  );
  expect(await indexesOf("_install", { from: "2020-01-10", to: "2020-01-14" })).toEqual(
    where((_, index) => index >= 216 && index < 336),
  );
  expect(await indexesOf("_install", { kind: "none" })).toEqual([]);
  expect(await filterChoices(db, await openLog(db, "_install"))).toEqual({
    kinds: ["even", "odd", "rare"],
    actors: ["first", "second", "third"],
  });
});

test("a fill's id finds its decision's entries", async () => {
  await tradedDesk(db, "desk", 30);
  const [{ decision, seq }] = await db.$client`select decision, seq from fills`;
  const stored =
    await db.$client`select index::int from audit_entries where entry::json ->> 'decision' = ${decision} order by index desc`;
  expect(stored.length).toBeGreaterThan(4);
  expect(await indexesOf("desk", { decision: `desk.${seq}` })).toEqual(stored.map(({ index }) => index));
});
