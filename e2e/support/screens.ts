import { expect, type Page } from "@playwright/test";

const FIRST_YEAR_MS = 60_000;

/** Waits until nothing on the page is loading or changing colour. */
export async function settled(page: Page) {
  await expect(page.getByRole("heading", { level: 1 }).first()).toBeVisible();
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const ending = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
    await Promise.allSettled(ending.map(({ finished }) => finished));
  });
}

/** The path of the simulated desk's latest decision that filled. It leaves the page on the list of them. */
export async function tradeLink(page: Page) {
  const link = page.locator('main a[href^="/decisions/council."]').first();
  await expect(async () => {
    await page.goto("/decisions?desk=council&result=filled");
    await expect(link).toBeVisible({ timeout: 2_000 });
  }).toPass({ timeout: FIRST_YEAR_MS });
  await expect(page.getByText("Live", { exact: true })).toBeAttached();
  return String(await link.getAttribute("href"));
}
