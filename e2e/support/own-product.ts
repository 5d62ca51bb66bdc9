import type { Page } from "@playwright/test";
import { test as base, expect, signIn } from "./fixtures";
import { type Person, type Product, startProduct } from "./product";
import { whenReady } from "./screens";

interface Fixtures {
  /** A product with nobody in it, for a test that must know who exists. */
  own: Product;
  /** A page in a browser profile of its own, signed in if a person is given. */
  pageOf: (person?: Person, url?: string) => Promise<Page>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  own: async ({}, use) => {
    const product = await startProduct();
    await use(product);
    await product.stop();
  },
  baseURL: ({ own }, use) => use(own.url),
  pageOf: async ({ own, browser }, use) => {
    const pages: Page[] = [];
    await use(async (person, url = own.url) => {
      const page = await browser.newPage({ baseURL: url });
      pages.push(page);
      if (person) await signIn(page.request, url, person);
      return page;
    });
    await Promise.all(pages.map((page) => page.close()));
  },
});

/** Signing in loads a new page, so this also waits until its controls work. */
export async function expectSignedIn(page: Page, name: string) {
  await expect(page.getByRole("button", { name: `Signed in as ${name}` })).toBeVisible();
  await whenReady(page);
}

export { expect };
