import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { findBrowser } from "@/server/cli/setup/browser.js";
import { projectRoot } from "@/server/platform/project-root";
import { startProduct } from "./support/product";
import { settled, tradeLink } from "./support/screens";

/** The desk plays a year first, and then trades on until a trade needs a person. */
const FIRST_REQUEST_MS = 120_000;
/** Graphs and charts measure themselves after they appear. */
const DRAWING_MS = 1_000;

const product = await startProduct();
const browser = await chromium.launch({ executablePath: (await findBrowser()) || undefined });
try {
  const page = await browser.newPage({ baseURL: product.url, viewport: { width: 1440, height: 900 } });
  await page.goto(String(product.firstRunUrl));
  await page.getByLabel("Name").fill("Operator");
  await page.getByLabel("Email").fill("operator@example.com");
  await page.getByLabel("Password").first().fill("a long enough test password");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Dismiss the guide" }).click();
  await page.goto("/approvals");
  await expect(page.getByRole("button", { name: /^Approve/ }).first()).toBeVisible({ timeout: FIRST_REQUEST_MS });

  const screens = {
    overview: "/",
    approval: "/approvals",
    decision: await tradeLink(page),
    policies: "/policies",
    architecture: "/architecture",
  };
  for (const [name, path] of Object.entries(screens)) {
    await page.goto(path);
    await settled(page);
    await page.waitForTimeout(DRAWING_MS);
    await page.screenshot({ path: join(projectRoot(), "docs", "images", `${name}.png`) });
    console.log(`docs/images/${name}.png`);
  }
} finally {
  await browser.close();
  await product.stop();
}
