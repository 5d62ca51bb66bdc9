import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { auditEntries } from "@/db/schema/audit";
import { inbox } from "@/db/schema/inbox";
import { incidents } from "@/db/schema/incidents";
import { policyVersions } from "@/db/schema/policies";
import { queue } from "@/db/schema/queue";
import { policiesRouter } from "@/server/api/routers/policies";
import { changeAccess } from "@/server/auth/access";
import { GateChecked } from "@/server/governance/gates/events";
import * as policyFiles from "@/server/governance/policy/files";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { readJob } from "@/server/orchestrator/jobs/jobs";
import { previewJob } from "@/server/orchestrator/policies/preview";
import { createDesk, deskNamed } from "@/server/orchestrator/registry";
import { testDatabase } from "@/server/testing/database";
import { testDesk } from "@/server/testing/desk";
import { performNow } from "@/server/testing/jobs";
import { signedInContext } from "@/server/testing/people";
import { shippedPolicy } from "@/server/testing/shipped-policy";
import { exportFolder, importFolder } from "./folder";

const rule = (when: string, effect = "deny") => `rules:\n  - id: mine\n    effect: ${effect}\n    when: ${when}\n`;
const CAP = rule('order.side == "buy" && position.valueAfter / portfolio.nav > 0.08');
const seen = ({ id, hash }) => ({ draft: id, hash });

async function install({ alone = false } = {}) {
  const { db, drop } = await testDatabase();
  onTestFinished(drop);
  async function join(name: string, roles = ["compliance"], clearance = "confidential") {
    const context = await signedInContext(db, name, roles, clearance);
    return { id: context.person.id, api: policiesRouter.createCaller(context) };
  }
  const author = await join("author", ["compliance", "admin"]);
  const second = alone ? author : await join("second");

  /** The published files, with these added or replaced. */
  async function draft(sources: Record<string, string>) {
    const { number, files } = await author.api.version({ number: (await author.api.standing()).version });
    const written = Object.entries(sources).map(([name, source]) => ({ name, source }));
    return author.api.start({ base: number, files: [...files.filter(({ name }) => !(name in sources)), ...written] });
  }
  async function sign(drafted) {
    await author.api.askForReview({ ...seen(drafted), reason: "A private reason" });
    await second.api.approve(seen(drafted));
    return seen(drafted);
  }
  const publish = async (sources) => second.api.publish(await sign(await draft(sources)));
  async function preview(sources, api = author.api) {
    const job = await api.startPreview({ draft: (await draft(sources)).id, desk: null });
    await performNow(db, [previewJob], job);
    return (await readJob(db, job, "restricted")).result;
  }
  const acts = async () =>
    (await db.select().from(auditEntries).orderBy(auditEntries.index))
      .map(({ entry }) => JSON.parse(entry))
      .filter(({ kind }) => kind.startsWith("policy."));
  return { db, join, author, second, draft, sign, publish, preview, acts };
}

test("a second person publishes, and the next order is denied with the rule and the version", async () => {
  const { db, author, second, draft, acts } = await install();
  const t = await testDesk({ db });
  const drafted = seen(await draft({ cap: CAP }));
  await expect(second.api.approve(drafted)).rejects.toThrow("not been sent for review");
  await expect(second.api.askForReview({ ...drafted, reason: "x" })).rejects.toThrow("whoever saved");
  await author.api.askForReview({ ...drafted, reason: "A private reason" });
  await expect(author.api.publish(drafted)).rejects.toThrow("second person");
  await expect(author.api.approve(drafted)).rejects.toThrow("other than its author");
  await second.api.approve(drafted);
  expect(await second.api.publish(drafted)).toEqual({ version: 2 });
  await expect(second.api.publish(drafted)).rejects.toThrow("already been published");

  await t.settle();
  const [review] = await t.payloads(GateChecked, await t.file("buy", 81));
  expect(review).toMatchObject({ verdict: "deny", policyVersion: "v2" });
  expect(review.checks.filter(({ verdict }) => verdict === "deny")).toMatchObject([{ id: "mine", value: 0.081 }]);
  expect((await author.api.firings({ desk: "test" })).byRule).toEqual({ mine: [1], "order-size-review": [1] });

  const log = await acts();
  expect(log.map(({ kind }) => kind.slice(7))).toEqual(["seeded", "drafted", "review-asked", "approved", "published"]);
  expect(log.at(-1)).toMatchObject({ author: author.id, approver: second.id, hash: drafted.hash, selfApproved: false });
  expect(JSON.stringify([log, await db.select().from(policyVersions)])).not.toContain("private reason");
  expect(await author.api.version({ number: 2 })).toMatchObject({ note: "A private reason", approverName: "second" });
});

test("an edit voids the approval, and an approval holds only for what was read", async () => {
  const { author, second, draft, sign } = await install();
  const drafted = await draft({ cap: CAP });
  const approved = await sign(drafted);
  const files = drafted.files.map((file) => ({ ...file, source: file.source.replace("> 0.08", "> 0.8") }));
  const edited = await author.api.save({ ...approved, files });
  expect(edited).toMatchObject({ state: "editing", approver: null });
  await expect(author.api.publish(seen(edited))).rejects.toThrow("second person");
  await author.api.askForReview({ ...seen(edited), reason: "Again" });
  await expect(second.api.approve(approved)).rejects.toThrow("edited since");
  await expect(second.api.save({ ...approved, files: drafted.files })).rejects.toThrow("edited since");
});

test("an approval lapses with its approver's role", async () => {
  const { db, author, second, draft, sign } = await install();
  const approved = await sign(await draft({ cap: CAP }));
  await changeAccess(db, author.id, { person: second.id, grant: ["reviewer"], revoke: ["compliance"] });
  await expect(author.api.publish(approved)).rejects.toThrow("no longer holds");
});

test("of two drafts from one version, one wins and the other must be brought up to date", async () => {
  const { author, second, draft, sign } = await install();
  const { source } = shippedPolicy("default");
  const listing = (symbol: string) =>
    draft({ default: source.replace("restricted: []\n", `restricted: [${symbol}]\n`) });
  const rivals = [
    await sign(await listing("AAA")),
    await sign(await draft({ default: source.replace("> 0.95", "> 0.950") })),
  ];
  const clashing = seen(await listing("BBB"));
  const outcomes = await Promise.allSettled(rivals.map((rival) => second.api.publish(rival)));
  const loser = outcomes.findIndex(({ status }) => status === "rejected");
  expect(outcomes[1 - loser].value).toEqual({ version: 2 });
  expect(outcomes[loser].reason.code).toBe("CONFLICT");

  const updated = await author.api.update(rivals[loser]);
  expect(updated).toMatchObject({ base: 2, approver: null });
  expect(updated.files[0].source).toMatch(/restricted: \[AAA\].*> 0\.950/s);
  await second.api.publish(await sign(updated));
  await expect(author.api.update(clashing)).rejects.toThrow("same part of default.yaml");
});

test("a person who is alone publishes with a stamp, until a second joins", async () => {
  const { author, join, draft, sign, publish } = await install({ alone: true });
  await publish({ cap: CAP });
  expect(await author.api.version({ number: 2 })).toMatchObject({ selfApproved: true });
  const laidIn = await sign(await draft({ cap: "rules: []" }));
  await join("newcomer");
  await expect(author.api.publish(laidIn)).rejects.toThrow("other than its author");
});

test("a rollback is a new version, history cannot be changed, and any time has its rules", async () => {
  const { db, author, second, sign, publish } = await install();
  await publish({ cap: CAP });
  await second.api.publish(await sign(await author.api.rollBack({ to: 1 })));
  const [third, middle, first] = (await author.api.versions({})).versions;
  expect(third).toMatchObject({ number: 3, restores: 1, hash: first.hash });
  const at = (time: number) => author.api.inForceAt({ at: new Date(time) });
  const times = [+first.publishedAt - 1, +middle.publishedAt - 1, +middle.publishedAt, Date.now() + 1_000];
  expect(await Promise.all(times.map(at))).toEqual([null, 1, 2, 3]);
  await expect(db.$client`update policy_versions set note = null`).rejects.toThrow("append-only");
});

test("a failing example or an unknown template can be saved, but goes no further", async () => {
  const { draft, sign } = await install();
  await expect(sign(await draft({ cap: `${CAP}tests: [{ name: Small, expect: deny }]` }))).rejects.toThrow(
    "“Small” in cap.yaml",
  );
  await expect(sign(await draft({ cap: `scope: { template: concil }\n${CAP}` }))).rejects.toThrow(
    'did you mean "council"',
  );
});

test("saving refuses a mistake by line and column, and a file past a limit by that limit", async () => {
  const { draft } = await install({ alone: true });
  const refusals = [
    [rule("order.notionl > 1"), "4:11: Unknown fact order.notionl: did you mean order.notional?"],
    [rule('order.notional > "big"'), "4:"],
    [rule("order.notional + 1"), "4:11: A condition"],
    [rule("true", "ban"), "3:13: Unknown effect"],
    [`${CAP}    efect: deny\n`, "5:5: Unknown key"],
    [CAP + CAP.replace("rules:\n", ""), "5:9: Duplicate id"],
    [rule('order.side == "byu"'), "4:25:"],
    [rule('order.symbol.matches("A.*")'), "4:24: matches() is not allowed"],
    [`rules: ${"[".repeat(50_000)}`, "1:22: The file is nested deeper than the limit of 16"],
    [`#${"x".repeat(256_000)}`, "1:1: The file is over the limit of 256000"],
  ];
  for (const [mine, refusal] of refusals) await expect(draft({ mine })).rejects.toThrow(`mine.yaml:${refusal}`);
  expect(await draft({ mine: rule("order.notional * 2 > 1000") })).toMatchObject({ id: 1 });
});

test("a desk made during a publish ends on that version, a backtest keeps its own, and an upgrade changes nothing", async () => {
  const { db, author, second, draft, sign } = await install();
  const config = deskConfigSchema.parse({ feed: { kind: "folder", path: "", fingerprint: "" } });
  const make = (name: string, kind = "paper") => createDesk(db, { name, kind, config });
  const backtest = await make("running", "backtest");
  const approved = await sign(await draft({ cap: `scope: { desk: b }\n${CAP}` }));
  const [a, b, , c] = await Promise.all([make("a"), make("b"), second.api.publish(approved), make("c")]);
  const upgrade = vi.spyOn(policyFiles, "shippedFiles").mockReturnValue([{ name: "default", source: "rules: []" }]);
  onTestFinished(() => upgrade.mockRestore());
  const later = await make("later", "backtest");

  const commands = await db.select().from(inbox).orderBy(inbox.id);
  const rulesOf = ({ id }) => commands.findLast(({ desk }) => desk === id).command;
  expect([backtest, a, b, c, later].map(rulesOf).map(({ version, files }) => `${version}: ${files.length}`)).toEqual([
    "v1: 2",
    "v2: 2",
    "v2: 3",
    "v2: 2",
    "v2: 2",
  ]);
  expect((await author.api.standing()).version).toBe(2);
});

test("a workspace cannot undo a global rule, a padded symbol is restricted, and a broken rule denies", async () => {
  const { db, publish } = await install();
  const t = await testDesk({ db });
  const listed = (symbols: string) => `lists: { banned: [${symbols}] }\n${rule("order.symbol in lists.banned")}`;
  await publish({
    wide: listed('" bbb "'),
    zone: `scope: { desk: test }\nsettings: { min-confidence: 0 }\n${listed("")}`,
    broken: `scope: { agent: scripted }\nrules: [{ id: broken, effect: escalate, when: "order.quantity == 7 && 1 / position.value > 1" }]\n`,
  });
  await t.settle();
  expect(await t.ending(await t.file("buy", 1, "BBB"))).toMatchObject({ result: "denied" });
  expect(await t.ending(await t.file("buy", 1, "AAA", { confidence: 0.2 }))).toMatchObject({ result: "denied" });
  expect(await t.ending(await t.file("buy", 7))).toMatchObject({ result: "denied" });
  expect(await db.select().from(incidents)).toMatchObject([{ detail: expect.stringContaining("broken") }]);
  expect(await t.ending(await t.file("buy", 1))).toBeUndefined();
});

test("a preview counts changed verdicts, waiting orders and holdings, by the reader's clearance", async () => {
  const { db, author, join, preview } = await install();
  const t = await testDesk({ db });
  for (const quantity of [45, 45]) {
    await t.file("buy", quantity);
    await t.step();
  }
  const waiting = await t.file("buy", 90, "BBB");
  const { nav } = (await deskNamed(db, "test")).summary;

  const impact = await preview({ cap: CAP });
  expect(impact).toMatchObject({
    intents: 3,
    trades: 2,
    dollars: "13500.00",
    rules: [{ id: "mine", matched: 2, orders: 3 }],
    changed: [{ symbol: "AAA", from: { verdict: "allow" }, to: { verdict: "deny" }, rules: ["mine"] }],
    waiting: [{ decision: `test.${waiting}`, from: { verdict: "escalate" } }],
    holdings: [{ symbol: "AAA", dollars: "9000.00", share: 9000 / Number(nav), rule: "mine" }],
  });
  expect(await preview({})).toMatchObject({ intents: 3, trades: 0, holdings: [], rules: [] });
  expect(await preview({ cap: `${CAP}    shadow: true\n` })).toMatchObject({ trades: 0, rules: [{ matched: 2 }] });
  expect(await preview({ sure: "settings: { min-confidence: 0.9 }" })).toMatchObject({ trades: 3 });
  expect(await preview({ cap: `scope: { desk: other }\n${CAP}` })).toMatchObject({ trades: 0, rules: [{ orders: 0 }] });
  // The level's own limit still sends the waiting order to a person.
  expect(await preview({ default: "rules: []" })).toMatchObject({ trades: 0 });

  const { api: uncleared } = await join("uncleared", ["compliance"], "internal");
  expect(await preview({ cap: CAP }, uncleared)).toMatchObject({
    trades: 2,
    changed: [],
    waiting: [],
    holdings: [],
    withheld: 3,
  });
  expect(await uncleared.intents({ desk: "test", search: "" })).toEqual([]);
  expect(await author.api.intents({ desk: "test", search: " bbb" })).toMatchObject([{ decision: `test.${waiting}` }]);
  expect(await author.api.intents({ desk: "test", search: `test.${waiting}` })).toMatchObject([
    { verdict: "escalate" },
  ]);
});

test("one person restricts a symbol, which voids its waiting order and cancels its working one", async () => {
  const { db, author } = await install();
  const t = await testDesk({ db });
  const [working, other] = [await t.file("buy", 10), await t.file("buy", 10, "BBB")];
  await t.file("buy", 60);
  await author.api.restrict({ symbol: " aaa ", reason: "" });
  await t.settle();
  expect(await db.select().from(queue)).toMatchObject([{ state: "voided" }]);
  expect(await t.ending(working)).toBeDefined();
  expect(t.desk.summary().orders).toMatchObject([{ id: other }]);
});

test("a folder comes back as it was exported, comments and all", async () => {
  const { db, second, publish } = await install();
  const folder = mkdtempSync(join(tmpdir(), "policies-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const commented = `# Agreed in committee\n${CAP}  # for now\n`;
  await publish({ cap: commented });
  await exportFolder(db, folder);
  expect(readFileSync(join(folder, "cap.yaml"), "utf8")).toBe(commented);
  writeFileSync(join(folder, "cap.yaml"), `\uFEFF${commented.replaceAll("\n", "\r\n")}`);
  expect(await importFolder(db, folder, "From git")).toEqual({ base: 2, draft: null });

  writeFileSync(join(folder, "cap.yaml"), commented.replace("0.08", "0.07"));
  const imported = await second.api.draft({ id: (await importFolder(db, folder, "From git")).draft });
  expect(imported).toMatchObject({ state: "in-review", authorName: "The host", note: "From git" });
});
