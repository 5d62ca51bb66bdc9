import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer, text as textOf } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { afterAll, describe, expect, test } from "vitest";
import { hashEvent } from "@/server/mesh/event-log";
import { signerOf } from "@/server/observability/audit/checkpoint";
import { auditInstall } from "@/server/observability/audit/install-log";
import { Notary } from "@/server/observability/audit/notary";
import { canonicalJson } from "@/server/platform/hash";
import { zipOf } from "@/server/platform/zip";
import { rewrite, scratchFolder, tradedDesk } from "@/server/testing/audit";
import { testDatabase } from "@/server/testing/database";
import { exportAudit, exportAuditTo } from "./audit-export";
import { checkDecisionFile } from "./decision-file";
import { decisionReport } from "./decision-report";
import { exportDecision } from "./export-decision";
import { DECISION_FILE, parseAs, readVerifierKey } from "./formats";
import { exportPeriod } from "./period-export";
import { verifyFolder } from "./verify-folder";

const { db, drop } = await testDatabase();
afterAll(drop);
await tradedDesk(db, "desk");
const { key } = await Notary.of(db);
const stranger = signerOf(key.name, Buffer.alloc(32));
const [{ size: SIZE }] = await db.$client`select size::int from audit_logs where name = 'desk'`;
const [{ decision, seq: FILL }] = await db.$client`select decision, seq from fills order by seq`;

const reader = (clearance = "restricted", names = {}) => ({ id: "host", clearance, namesOf: async () => names });
const lastAct = async () =>
  JSON.parse(
    (await db.$client`select entry from audit_entries where entry like '%"_install"%' order by index desc limit 1`)[0]
      .entry,
  );

describe("an audit export", () => {
  async function exported(change = (lines) => lines) {
    const folder = scratchFolder();
    await exportAuditTo(db, "desk", "host", folder);
    const file = join(folder, "entries.jsonl");
    writeFileSync(file, `${change(readFileSync(file, "utf8").trimEnd().split("\n")).join("\n")}\n`);
    return folder;
  }

  test("verifies with its three files and no other key, is recorded, and is never written over", async () => {
    const folder = await exported();
    expect(await lastAct()).toMatchObject({
      kind: "audit.exported",
      form: "audit",
      of: "desk",
      entries: SIZE,
      actor: "host",
    });
    rmSync(join(folder, "manifest.json"));
    expect(await verifyFolder(folder, readVerifierKey(join(folder, "key.vkey")))).toMatchObject({
      state: "verified",
      entries: SIZE,
    });
    expect((await verifyFolder(folder, stranger)).finding.where).toBe("the checkpoint");
    await expect(exportAuditTo(db, "desk", "host", folder)).rejects.toThrow("earlier export");
  });

  test("holds the same as a zip", async () => {
    const folder = await exported();
    const files = unzipSync(await buffer(zipOf((await exportAudit(db, "desk", "host")).files)));
    expect(Object.keys(files)).toHaveLength(4);
    for (const [name, bytes] of Object.entries(files))
      expect(readFileSync(join(folder, name)).equals(bytes)).toBe(true);
  });

  const edit = (index) => (lines) => lines.with(index, lines[index].replace('"at":"2', '"at":"1'));
  const append = (lines) => rewrite([...lines, lines[0]], SIZE).entries;
  test.each([
    ["an edited entry", edit(300), "entry 300"],
    ["an edited last entry", edit(SIZE - 1), `entries ${SIZE - (SIZE % 256)} to ${SIZE - 1}`],
    ["a deleted entry", (lines) => lines.toSpliced(300, 1), "entry 300"],
    ["swapped entries", (lines) => lines.toSpliced(300, 2, lines[301], lines[300]), "entry 300"],
    ["the last 50 dropped", (lines) => lines.slice(0, -50), `entries ${SIZE - 50} to ${SIZE - 1}`],
    ["an edit with every later hash recomputed", (lines) => rewrite(lines, 300).entries, "entries 256 to 511"],
    ["an entry added at the end", append, `entry ${SIZE}`],
  ])("fails, and says where, with %s", async (_, change, where) => {
    expect(await verifyFolder(await exported(change), key)).toMatchObject({ state: "failed", finding: { where } });
  });
});

describe("a decision file", async () => {
  const text = JSON.stringify(await exportDecision(db, `desk.${FILL}`, reader()));
  const gateIn = (file) => file.events.findLast(({ type }) => type === "gate.checked");
  const gate = `event desk.${gateIn(JSON.parse(text)).seq}`;

  function forgeVerdict({ events }) {
    gateIn({ events }).payload.verdict = "deny";
    const hashes = new Map();
    for (const event of events) {
      event.parentHashes = event.causedBy.map((seq) => hashes.get(seq));
      event.hash = hashEvent(event, event.parentHashes, canonicalJson(event.payload));
      hashes.set(event.seq, event.hash);
    }
  }

  test("verifies with its key alone", () => {
    expect(checkDecisionFile(JSON.parse(text), key)).toEqual({
      events: JSON.parse(text).events.length,
      ok: true,
      decision: `desk.${decision}`,
      verdict: "allow",
      result: "filled",
      steps: expect.arrayContaining(["Consensus", "Size", "Gates"]),
    });
    expect(checkDecisionFile(JSON.parse(text), stranger).finding.where).toBe("the checkpoint");
  });

  test.each([
    ["an edited event", (file) => (file.events[0].payload.close += 1), /^event desk\./],
    ["an edited policy", (file) => (file.policies[0].payload.files[0].source += "#"), /^event desk\./],
    ["an edited verdict in its event", (file) => (gateIn(file).payload.verdict = "deny"), new RegExp(`^${gate}$`)],
    ["the same, with every hash recomputed", forgeVerdict, /^event desk\./],
    ["an edited verdict at its top", (file) => (file.verdict = "deny"), /^the verdict$/],
    ["another decision's id", (file) => (file.decision = "desk.1"), /^the export's entry$/],
    ["its policy left out", (file) => (file.policies = []), /^event desk\./],
    ["an edited proof", (file) => file.seals.entries[0].proof.reverse(), /^entry \d+ of desk$/],
    ["a field added to an event", (file) => (file.events[0].approved = true), /^events\.0$/],
  ])("fails with %s", (_, change, where) => {
    const file = JSON.parse(text);
    change(file);
    expect(checkDecisionFile(file, key)).toMatchObject({ ok: false, finding: { where: expect.stringMatching(where) } });
  });

  test("fails with any one event left out, or any tail", () => {
    const file = JSON.parse(text);
    for (const place of file.events.keys()) {
      for (const events of [file.events.toSpliced(place, 1), file.events.slice(0, place)]) {
        expect(checkDecisionFile({ ...file, events }, key)).toMatchObject({ ok: false, intact: false });
      }
    }
  });

  test("of a later version is refused by name", () => {
    expect(() => parseAs(DECISION_FILE, text.replace('"version":1', '"version":2'), "a.json")).toThrow(
      "a.json has version 2",
    );
  });

  test("can be made for a decision of each result", async () => {
    const firsts =
      await db.$client`select min(seq) as seq from decisions where result is not null group by result, dissent`;
    expect(firsts.length).toBeGreaterThan(2);
    for (const { seq } of firsts)
      expect(checkDecisionFile(await exportDecision(db, `desk.${seq}`, reader()), key).ok).toBe(true);
  });

  test("takes clearance for all of it, while a report withholds the rest", async () => {
    await expect(exportDecision(db, `desk.${FILL}`, reader("internal"))).rejects.toThrow("above your clearance");
    const report = await decisionReport(db, `desk.${FILL}`, reader("internal"));
    expect(report).toMatchObject({ review: undefined, verification: undefined });
    expect(report.nodes.find(({ seq }) => seq === Number(FILL)).placeholder).toBe("restricted");
    expect(await lastAct()).toMatchObject({ form: "report", of: `desk.${decision}` });
  });
});

describe("a period export", () => {
  const csv = async (request, by = reader()) =>
    parse(await textOf(await exportPeriod(db, { log: "desk", format: "csv", ...request }, by)), {
      columns: true,
      bom: true,
    });

  test("has every entry once, in both forms, and periods that meet leave no gap", async () => {
    const { size, rows } = JSON.parse(await textOf(await exportPeriod(db, { log: "desk", format: "json" }, reader())));
    expect([size, rows.length]).toEqual([SIZE, SIZE]);
    const [early, late] = [await csv({ to: "2020-04-15" }), await csv({ from: "2020-04-16" })];
    expect([early.at(-1).deskTime, late[0].deskTime].map((time) => time.slice(0, 10))).toEqual([
      "2020-04-15",
      "2020-04-16",
    ]);
    expect([...early, ...late].map(({ hash }) => hash)).toEqual(rows.map(({ hash }) => hash));
    expect(await lastAct()).toMatchObject({ form: "csv", from: "2020-04-16", entries: late.length });
    expect(await csv({ from: "2030-01-01" })).toEqual([]);
  });

  test("keeps the row of a withheld event, without its content", async () => {
    const fills = (await csv({}, reader("internal"))).filter(({ kind }) => kind === "fill");
    expect(fills[0]).toMatchObject({
      withheld: "true",
      subject: "",
      detail: "",
      title: expect.stringContaining("Withheld"),
    });
  });

  test.each(["=1+1", "+1", "-1", "@A1", "\t=1"])("keeps the name %j as text in a spreadsheet", async (name) => {
    await db.transaction((tx) => auditInstall(tx, { kind: "person.joined", actor: "someone" }));
    const rows = await csv({ log: "_install" }, reader("public", { someone: name }));
    expect(rows.findLast(({ kind }) => kind === "person.joined").actor).toBe(`'${name}`);
  });
});
