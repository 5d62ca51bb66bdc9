import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { unzipSync } from "fflate";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { deleteHome, scratchHome } from "@/server/testing/scratch-home";
import { expect, signIn, test } from "./support/fixtures";
import { type Person, type Product, startProduct } from "./support/product";
import { reload, visit } from "./support/screens";

// These tests erase a person and damage a log, so they have a product to themselves, and run in order.
test.describe.configure({ mode: "serial" });

let folder: string;
let product: Product;
let owner: Person;
let fill: { decision: string };

test.beforeAll(async () => {
  folder = scratchHome();
  product = await startProduct({ COUNTERSIGN_DRAIN: join(folder, "drain") });
  owner = await product.addPerson("owner@example.com", ["admin", "compliance"], "restricted");
  const market = await product.generateMarket("market", { symbols: 3, years: 1, seed: 1, edge: 1 });
  [fill] = JSON.parse((await product.cli(["backtest", "--data", market, "--name", "bt", "--json"])).stdout).fills;
});

test.afterAll(async () => {
  await product.stop();
  deleteHome(folder);
});

test.beforeEach(({ page }) => signIn(page.request, product.url, owner));

const open = (page: Page, path: string) => visit(page, product.url + path);
const logRow = (page: Page) => page.getByRole("table", { name: "Logs" }).getByRole("row", { name: /^bt / });

async function save(page: Page, name: string) {
  const started = page.waitForEvent("download");
  await page.getByText(name, { exact: true }).click();
  const download = await started;
  const file = join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** Any use of a database would fail. */
const offline = (...args: string[]) => product.cli(args, { env: { DATABASE_URL: "not an address" } });

test("a log turns green only once it is verified, and its entries can be found and proven", async ({ page }) => {
  await open(page, "/audit?log=bt");
  await expect(logRow(page).getByText("Signed")).toBeVisible();
  await page.getByRole("button", { name: "Verify bt" }).click();
  await expect(logRow(page).getByText("Verified")).toBeVisible();
  await expect(logRow(page)).toContainText("Up to date");

  await page.getByLabel("Kind").selectOption("Fill");
  await page.getByLabel("Decision").fill(fill.decision);
  await page.keyboard.press("Enter");
  const entries = page.getByRole("button", { name: /^Open entry/ });
  await expect(entries).toHaveCount(1);
  await entries.click();
  await expect(page).toHaveURL(/entry=\d+/);
  await reload(page);
  await expect(page.getByRole("dialog")).toContainText(/It is in the signed checkpoint.*"kind":"fill"/);
});

test("what an examiner downloads verifies with no database, and each export is recorded", async ({ page }) => {
  await open(page, "/audit?log=bt&tab=examiner");
  const key = await save(page, "Key");
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(await save(page, "Signed log")))))
    writeFileSync(join(folder, name), bytes);
  const verified = await offline("audit", "verify", "--dir", folder, "--key", key, "--json");
  expect(verified.status).toBe(0);
  expect(parse(readFileSync(await save(page, "CSV")))).toHaveLength(JSON.parse(verified.stdout).logs[0].entries + 1);

  await page.getByLabel("Decision, order or fill").fill(fill.decision);
  const file = await save(page, "Decision file");
  expect(await offline("decision", "verify", file, "--key", key)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Result: filled"),
  });
  writeFileSync(file, readFileSync(file, "utf8").replace('"result": "filled"', '"result": "denied"'));
  expect(await offline("decision", "verify", file, "--key", key)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("FAILED at the result"),
  });
  expect((await offline("decision", "verify", key, "--key", key)).status).toBe(2);

  await page.getByLabel("An earlier checkpoint").fill(readFileSync(await save(page, "Checkpoint"), "utf8"));
  await page.getByRole("button", { name: "Prove consistency" }).click();
  await expect(page.getByText("that were signed then")).toBeVisible();

  await open(page, `/audit/report/${fill.decision}`);
  await expect(page.getByText("Worked out again from the recorded inputs")).toBeVisible();
  await expect(page.getByRole("row", { name: /^gross-exposure/ })).toContainText("95.00%");
  await open(page, "/audit?log=_install&kind=audit.exported");
  await expect(page.getByRole("button", { name: /^Open entry/ })).toHaveCount(4);
});

test("a legal hold blocks an erasure, which then leaves a receipt in the drain", async ({ page }) => {
  await product.addPerson("leaver@example.com", ["reviewer"]);
  await open(page, "/settings");
  await page.getByRole("button", { name: "Manage leaver" }).click();
  await page.getByRole("menuitem", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  await open(page, "/audit?tab=erasure");
  const leaver = page.getByRole("listitem").filter({ hasText: "leaver@example.com" });
  const dialog = page.getByRole("dialog");
  await leaver.getByRole("button", { name: "Place hold" }).click();
  await dialog.getByLabel("What it is for").fill("An inquiry");
  await dialog.getByRole("button", { name: "Place hold" }).click();
  await leaver.getByRole("button", { name: "Erase…" }).click();
  await expect(dialog).toContainText("A legal hold keeps this person");
  await expect(dialog.getByRole("button", { name: "Erase" })).toBeDisabled();
  await page.keyboard.press("Escape");

  await leaver.getByRole("button", { name: "Lift hold" }).click();
  await leaver.getByRole("button", { name: "Erase…" }).click();
  await dialog.getByRole("checkbox").check();
  await dialog.getByRole("button", { name: "Erase" }).click();
  await expect(page.getByText("Listed in the drain.")).toBeVisible();
  await expect(page.locator("body")).not.toContainText("leaver@example.com", { useInnerText: true });
  expect(JSON.parse(readFileSync(await save(page, "Receipt"), "utf8")).format).toBe("countersign-erasure");
});

test("a damaged log fails, on the page and on the command line", async ({ page }) => {
  const db = await openDatabase(await startCluster(product.home));
  await db.$client.unsafe(`set local session_replication_role = replica;
    delete from audit_entries where index = 100 and log = (select id from audit_logs where name = 'bt')`);
  await closeDatabase(db);
  await open(page, "/audit");
  await page.getByRole("button", { name: "Verify bt" }).click();
  await expect(page.getByText("bt fails at entry 100.")).toBeVisible();
  expect(await product.cli(["audit", "verify", "--desk", "bt"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("FAILED      at entry 100."),
  });
});
