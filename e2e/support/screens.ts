import { expect, type Page } from "@playwright/test";

const FIRST_YEAR_MS = 60_000;

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
export const press = (page: Page, name: string) => button(page, name).click();

/** Calls a query as the page's person. */
export async function read(page: Page, procedure: string, json?: object) {
  const response = await page.request.get(`/api/trpc/${procedure}`, { params: { input: JSON.stringify({ json }) } });
  return (await response.json()).result.data.json;
}

/** Calls a mutation as the page's person. */
export async function act(page: Page, procedure: string, json: object) {
  await expect(await page.request.post(`/api/trpc/${procedure}`, { data: { json } })).toBeOK();
}

/** The server sends a page ready to read, but its controls work only once the scripts have run. */
export const whenLive = (page: Page) => page.getByText("Live", { exact: true }).waitFor();

/** Waits until nothing on the page is loading or changing colour. */
export async function settled(page: Page) {
  await expect(page.getByRole("heading", { level: 1 }).first()).toBeVisible();
  // Controls such as Approve are off until the stream is up. Signed-out pages have none.
  await expect(page.getByTestId("live-status").filter({ hasNotText: /^Live$/ })).toHaveCount(0);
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
  await whenLive(page);
  return String(await link.getAttribute("href"));
}
