import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { firstName, modelServer } from "@/server/testing/model-server";
import { test as base, expect, signIn } from "./support/fixtures";
import type { Person } from "./support/product";
import { visit } from "./support/screens";

const test = base.extend<object, { cleared: Person }>({
  cleared: [
    async ({ product }, use) => use(await product.addPerson("runs-operator@example.com", ["operator"], "confidential")),
    { scope: "worker" },
  ],
});

test.beforeEach(({ page, product, cleared }) => signIn(page.request, product.url, cleared));

const MARKUP = '<img src=x onerror="document.title=1"> <a href="javascript:document.title=1">click</a>';

test("the four traders are compared on one page, and one runs on demand", async ({ page }) => {
  await visit(page, "/runs");
  for (const desk of ["value", "macro", "parity", "growth"])
    await expect(page.getByRole("region", { name: desk })).toContainText("rules");
  await expect(page.getByRole("slider", { name: "Each trader's return" })).toBeVisible();

  const rows = page.getByRole("table", { name: "Runs" }).locator("tbody tr");
  await page.getByRole("button", { name: "Older" }).click();
  await expect(page).toHaveURL(/before=\w+\.\d+/);
  await expect(rows).toHaveCount(20);

  await page.getByLabel("Result").selectOption("traded");
  await expect(page).not.toHaveURL(/before=/);
  await page.getByLabel("Text to find").fill("volatility");
  await expect(rows.first()).toContainText("parity.");
  await expect(rows.filter({ hasNotText: "Traded" })).toHaveCount(0);
  await rows.first().getByRole("link").click();
  await page.getByRole("tab", { name: "Execution" }).click();
  await expect(page.getByRole("tabpanel")).toContainText("Filled");

  await visit(page, "/runs");
  await page.getByRole("button", { name: "Run now: value" }).click();
  await expect(page.getByText("at a person's request")).toBeVisible();
  await page.getByRole("link", { name: "Causal graph" }).click();
  await expect(page).toHaveURL(/decisions\/value\.\d+/);
});

test("a model's run shows what it said as text, replays, and compares across a prompt change", async ({
  page,
  product,
  cli,
}) => {
  const server = await modelServer((heard) =>
    heard.role === "researcher" && heard.turn === 0
      ? firstName(heard, { sources: ["javascript:document.title=1"] })
      : firstName(heard, { thesis: MARKUP, rationale: MARKUP }),
  );
  const data = await product.generateMarket("small-market", { symbols: 2, years: 1, seed: 1 });
  const days = [...new Set(readFileSync(join(data, "bars.csv"), "utf8").match(/^\d{4}-\d\d-\d\d/gm))];
  const backtest = async (to: string) => {
    const args = ["backtest", "--data", data, "--desk", "growth", "--name", "modelled", "--from", days[70], "--to", to];
    const { stdout, stderr } = await cli([...args, "--json"], { env: server.env() });
    expect(stderr).toContain("may already know");
    return JSON.parse(stdout).fills.at(-1).decision;
  };
  await backtest(days[71]);
  mkdirSync(join(product.home, "personalities"));
  writeFileSync(join(product.home, "personalities", "growth.md"), "You only buy rockets.");
  const id = await backtest(days[77]);
  server.close();

  await visit(page, `/runs/${id}`);
  const research = page.getByRole("tabpanel");
  await expect(research).toContainText(MARKUP);
  await expect(research).toContainText("Recovered");
  await expect(research).toContainText("Invalid URL");
  await expect(page.locator("main img, a[href^=javascript]")).toHaveCount(0);
  await page.getByRole("button", { name: "Replay" }).click();
  await expect(page.getByText("Replayed with no model call")).toBeVisible();

  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.locator("ins").first()).toContainText("You only buy rockets.");
  await expect(page.locator("del").first()).toContainText("disruptive growth");
});
