import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strFromU8, unzipSync } from "fflate";
import { closeDatabase, openDatabase } from "@/db/connect";
import { startCluster } from "@/db/local/cluster";
import { sendCommand } from "@/server/orchestrator/inbox";
import { createDesk, deskNamed } from "@/server/orchestrator/registry";
import { addDays } from "@/server/trading/market/calendar";
import { expect, test } from "./support/own-product";
import type { Product } from "./support/product";
import { button, region, reload, visit } from "./support/screens";

const officer = (product: Product, name: string, clearance = "confidential") =>
  product.addPerson(`${name}@example.com`, ["compliance"], clearance);

/** A backtest finds the first buy over 8% of NAV. A paper desk then runs up to that day, and holds it for a person. */
async function deskWithLargeBuyWaiting({ cli, home, generateMarket }: Product) {
  const db = await openDatabase(await startCluster(home));
  const data = await generateMarket("market", { symbols: 4, years: 2, seed: 1 });
  await cli(["backtest", "--data", data, "--name", "past"]);
  const { id, config } = await deskNamed(db, "past");
  const past = await db.$client`select facts from intents where desk = ${id} order by seq`;
  const large = past
    .map(({ facts }) => facts)
    .find(({ order, position, portfolio }) => order.side === "buy" && position.valueAfter / portfolio.nav > 0.08);
  const standIn = { escalations: "approve" as const, until: addDays(large.time.date, -1) };
  const desk = await createDesk(db, {
    name: "paper",
    kind: "paper",
    config: { ...config, standIn, mode: "two-phase" },
  });
  if (!desk) throw new Error("The name is taken");
  await expect.poll(async () => (await deskNamed(db, "paper")).summary?.date).toBeTruthy();
  await sendCommand(db, desk, { do: "set-clock", secondsPerDay: 0.1, by: "host" });
  const waiting = () =>
    db.$client`select seq::int, decision::int, encode(hash, 'hex') as hash from queue where desk = ${desk.id} and state = 'open' and subject = ${large.order.symbol}`;
  await expect.poll(waiting).toHaveLength(1);
  const [request] = await waiting();
  return {
    decision: `paper.${request?.decision}`,
    async approve() {
      await sendCommand(db, desk, {
        do: "answer",
        request: request?.seq,
        shown: request?.hash,
        by: "host",
        choice: "approve",
      });
      await closeDatabase(db);
    },
  };
}

async function addExample(page: Page, name: string, dollars: string, verdict: string) {
  await region(page, "one-name-cap.yaml").getByRole("button", { name: "Add an example" }).click();
  await page.getByLabel("What it shows").fill(name);
  await page.getByLabel("The position after the order, in dollars").fill(dollars);
  await page.getByLabel("Expected verdict").selectOption(verdict);
  await button(page, "Add the example").click();
}

test("a rule goes from the form, through a preview and a second person, to the next order's graph", async ({
  own,
  pageOf,
}) => {
  test.slow();
  const [author, second, large] = await Promise.all([
    // As the first person of an install is, so that the second must be given a preview of their own.
    officer(own, "author", "restricted"),
    officer(own, "second"),
    deskWithLargeBuyWaiting(own),
  ]);
  const page = await pageOf(author);
  await visit(page, "/policies");
  await expect(page.getByLabel("Policy YAML")).toBeVisible();
  await button(page, "Add a rule").click();
  await page.getByLabel("Limit, in % of NAV").fill("8%");
  await page.getByLabel("Add an example on each side").uncheck();
  await expect(page.getByRole("dialog")).toContainText(
    "Deny a buy when the position after the order is more than 8% of NAV.",
  );
  await button(page, "Add to the draft").click();
  await addExample(page, "$8,000.00 passes", "$8,000.00", "allow");
  await addExample(page, "$8,000.01 fails", "8,000.01", "deny");
  await expect(region(page, "one-name-cap.yaml")).toContainText("2 of 2 pass");

  await button(page, "Preview impact").click();
  await expect(region(page, "Changes")).toContainText("Tightens");
  await expect(region(page, "Waiting orders").locator(`a[href="/decisions/${large.decision}"]`)).toBeVisible();
  await expect(region(page, "Past orders that change")).toContainText("one-name-cap");
  await page.getByLabel("Why should the rules change?").fill("Less in any one name");
  await button(page, "Send for review").click();
  await expect(region(page, "Signatures")).toContainText("It waits for another person");

  const other = await pageOf(second);
  await visit(other, "/policies");
  await button(other, "Review draft 1").click();
  await expect(region(other, "Waiting orders")).toBeVisible();
  await button(other, "Approve and publish").click();
  await expect(region(other, "Version 2")).toContainText("Written by author, approved by second");

  await large.approve();
  await visit(other, `/decisions/${large.decision}`);
  await expect(other.getByRole("main")).toContainText("One name would be over 8% of NAV.");
  await expect(other.locator(".react-flow__node").filter({ hasText: "Checked again" })).toContainText(
    "Denied by one-name-cap, under policy v2",
  );
});

test("the editor completes facts, points at mistakes, refuses to save them, and loses nothing", async ({
  own,
  pageOf,
}) => {
  const page = await pageOf(await officer(own, "author"));
  await visit(page, "/policies");
  const editor = page.getByLabel("Policy YAML");
  await expect(editor).toBeVisible();
  const start = "# Kept as written\nrules:\n  - id: mine\n    effect: deny\n    when: ";
  await page
    .getByLabel("Policy files")
    .setInputFiles({ name: "Mine.yml", mimeType: "text/yaml", buffer: Buffer.from(`${start}order.notionl > 1`) });
  const mistake = "mine.yaml:5:11: Unknown fact order.notionl: did you mean order.notional?";
  await expect(page.getByRole("list", { name: "Problems" })).toHaveText(mistake);
  await expect(editor.locator(".cm-lintRange-error")).toHaveText("order.notionl");
  await button(page, "Save draft").click();
  await expect(page.locator("[data-sonner-toast]").filter({ hasText: "Not saved" })).toContainText(mistake);

  await reload(page);
  await editor.fill(start);
  await editor.pressSequentially("order.noti");
  await expect(page.locator(".cm-completionInfo")).toHaveText("Quantity times the limit price.");
  await page.getByRole("option", { name: /^order\.notional ?dollars/ }).click();
  await editor.pressSequentially(" * 2 > 1000");
  await expect(region(page, "mine.yaml")).toContainText(
    "Deny an order when the order's value times 2 is more than $1,000.",
  );
  await button(page, "Edit mine").click();
  await page.getByLabel("Limit on the order's value").fill("1,500");
  await button(page, "Apply").click();
  await button(page, "Save draft").click();
  await expect(region(page, "Draft")).toContainText("Draft 1");

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export").click()]);
  const exported = unzipSync(readFileSync(await download.path()))["mine.yaml"] ?? new Uint8Array();
  expect(strFromU8(exported)).toContain(`${start}order.notional * 2 > 1500`);

  await page.getByRole("tab", { name: "Playground" }).click();
  await page.getByLabel("The order's value, in dollars").fill("750.01");
  await expect(region(page, "Verdict").getByRole("status").first()).toHaveText("Now Deny");
});
