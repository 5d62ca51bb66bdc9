import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { findBrowser } from "@/server/cli/setup/browser.js";
import { projectRoot } from "@/server/platform/project-root";
import { PASSWORD, startProduct } from "./support/product";
import { act, settled, tradeLink } from "./support/screens";

const WAIT_MS = 120_000;
/** Graphs and charts measure themselves after they appear. */
const DRAWING_MS = 1_000;

const product = await startProduct();
const browser = await chromium.launch({ executablePath: (await findBrowser()) || undefined });
try {
  const page = await browser.newPage({ baseURL: product.url, viewport: { width: 1440, height: 900 } });
  await page.goto(String(product.firstRunUrl));
  await page.getByLabel("Name").fill("Operator");
  await page.getByLabel("Email").fill("operator@example.com");
  await page.getByLabel("Password").first().fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Dismiss the guide" }).click();

  async function shoot(name: string) {
    await settled(page);
    await page.mouse.move(0, 0);
    await page.waitForTimeout(DRAWING_MS);
    await page.screenshot({ path: join(projectRoot(), "docs", "images", `${name}.png`) });
    console.log(`docs/images/${name}.png`);
  }

  await expect(page.getByText(/requests? waiting on council/)).toBeVisible({ timeout: WAIT_MS });
  await expect(page.getByText("Filling in a year")).toBeHidden({ timeout: WAIT_MS });
  const screens = {
    overview: "/",
    decision: await tradeLink(page),
    policies: "/policies",
    architecture: "/architecture",
  };
  for (const [name, path] of Object.entries(screens)) {
    await page.goto(path);
    await shoot(name);
  }

  // In this mode the next trade waits for a person, whatever its size.
  await act(page, "manageDesks.setMode", { desk: "council", mode: "two-phase" });
  await act(page, "manageDesks.setClock", { desk: "council", secondsPerDay: 1 });
  const trade = page
    .getByRole("main")
    .getByText(/^(Buy|Sell) \d+ /)
    .first();
  await expect(async () => {
    await page.goto("/approvals");
    await trade.click({ timeout: 2_000 });
  }).toPass({ timeout: WAIT_MS });
  await shoot("approval");
} finally {
  await browser.close();
  await product.stop();
}
