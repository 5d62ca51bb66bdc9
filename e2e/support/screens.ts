import { expect, type Page } from "@playwright/test";

const FIRST_YEAR_MS = 120_000;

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
export function whenHydrated(page: Page) {
  // Next.js adds this element when it has hydrated the layout.
  return page.locator("next-route-announcer").waitFor({ state: "attached" });
}

export async function whenReady(page: Page) {
  await whenHydrated(page);
  // By the stream's first message the page inside the layout works too, and Approve is on. Signed-out pages have no stream.
  await expect(page.getByTestId("live-status").filter({ hasNotText: /^Live$/ })).toHaveCount(0);
  // A page arrives in a hidden element, which can outlast the browser's own rendering and so double every match.
  await expect(page.locator('body > [hidden][id^="S:"]')).toHaveCount(0);
}

export async function visit(page: Page, address: string) {
  const response = await page.goto(address);
  await whenReady(page);
  return response;
}

export async function reload(page: Page) {
  await page.reload();
  await whenReady(page);
}

/** A new paper desk plays its first year at full speed, and what its pages show meanwhile depends on the machine. */
export async function whenFilled(page: Page, desk: string) {
  await expect(async () => expect((await read(page, "desks.get", { desk })).filling).toBeNull()).toPass({
    timeout: FIRST_YEAR_MS,
    intervals: [250],
  });
}

/** Waits until nothing on the page is loading or changing colour. */
export async function settled(page: Page) {
  await expect(page.getByRole("heading", { level: 1 }).first()).toBeVisible();
  await whenReady(page);
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const ending = document.getAnimations().filter((animation) => animation instanceof CSSTransition);
    await Promise.allSettled(ending.map(({ finished }) => finished));
  });
}

/** The path of the simulated desk's latest decision that filled. It leaves the page on the list of them. */
export async function tradeLink(page: Page) {
  await whenFilled(page, "council");
  await visit(page, "/decisions?desk=council&result=filled");
  return String(await page.locator('main a[href^="/decisions/council."]').first().getAttribute("href"));
}
