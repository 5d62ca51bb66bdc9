import { tradingDaysFrom } from "@/server/testing/market";
import { PAIR } from "@/server/testing/services/exchanges";
import { startMockServices } from "@/server/testing/services/mock-services";
import { MOCK_KEYS } from "@/server/testing/services/world";
import { expect, signIn, test } from "./support/fixtures";
import { startProduct } from "./support/product";
import { press, visit } from "./support/screens";

test("a file is previewed, corrected and imported, and a backtest runs on it", async ({ signedInPage: page }) => {
  const rows = tradingDaysFrom("2023-01-01", 90).map((date, day) => `${date};100,5;140;90;${110 + (day % 17)},25`);
  const buffer = Buffer.from(["Date;Open;High;Low;Settle", ...rows].join("\r\n"));
  await visit(page, "/settings?tab=prices");
  await expect(page.getByRole("region", { name: "Imported prices" }).getByRole("status")).toHaveCount(0);
  await page.getByLabel("File", { exact: true }).setInputFiles({ name: "export.csv", mimeType: "text/csv", buffer });
  await expect(page.getByText('the column "close" is missing')).toBeVisible();
  await page.getByLabel("Close column").selectOption("Settle");
  await expect(page.getByRole("table", { name: "The first bars" })).toContainText("110.25");
  await page.getByLabel("Symbol", { exact: true }).fill("acme");
  await page.keyboard.press("Enter");
  await press(page, "Import 90 bars");
  await expect(page.getByRole("region", { name: "Imported prices" })).toContainText("ACME");

  await visit(page, "/desks");
  await press(page, "New backtest");
  await page.getByText("Imported", { exact: true }).click();
  await page.getByLabel("ACME").check();
  await press(page, "Start backtest");
  await page.waitForURL(/desks\/bt-/);
  await expect(page.getByText("Finished", { exact: true })).toBeVisible();
});

test("keys are set and never shown again, and a live desk starts in dry run on the sandbox", async ({ page }) => {
  const mocks = await startMockServices();
  mocks.world.prices[PAIR] = { price: 100 };
  const product = await startProduct({ COUNTERSIGN_CONNECTOR_URL: mocks.url });
  try {
    await signIn(page.request, product.url, await product.addPerson("owner@example.com", ["admin", "operator"]));
    await visit(page, `${product.url}/settings?tab=connections`);
    const row = page.getByRole("listitem", { name: "Binance sandbox" });
    await row.getByRole("button", { name: "Set keys" }).click();
    await page.getByLabel("API key").fill(MOCK_KEYS.key);
    await page.getByLabel("Secret key").fill(MOCK_KEYS.secret);
    await press(page, "Save");
    await expect(row).toContainText("Keys set");
    expect(await (await page.request.get(`${product.url}/api/trpc/connections.list`)).text()).not.toContain("mock-");

    await visit(page, `${product.url}/desks`);
    await press(page, "New live desk");
    await page.getByLabel("Name").fill("coins");
    await page.getByLabel("Prices").selectOption("binance");
    await page.getByLabel("Symbols").fill("btcusdt");
    await press(page, "Create desk");
    await expect(page.getByRole("region", { name: "Live feed" })).toContainText("Last price recorded", {
      timeout: 40_000,
    });
    await expect(page.getByText("Live · Binance sandbox").first()).toBeVisible();
    const { result } = await (await page.request.get(`${product.url}/api/trpc/desks.list`)).json();
    expect(result.data.json).toContainEqual(expect.objectContaining({ name: "coins", mode: "dry-run" }));
    expect(JSON.stringify(product.server.output)).not.toContain("mock-");
  } finally {
    await product.stop();
    mocks.stop();
  }
});
