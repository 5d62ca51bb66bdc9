import { type APIRequestContext, test as base, expect, type Page } from "@playwright/test";
import { type Person, type Product, startProduct } from "./product";

const START_WAIT_MS = 120_000;

/** Signs in over HTTP, and leaves the session's cookie with the request's browser context. */
export async function signIn(request: APIRequestContext, url: string, person: Person) {
  const { csrfToken } = await (await request.get(`${url}/api/auth/csrf`)).json();
  await request.post(`${url}/api/auth/callback/credentials`, { form: { csrfToken, ...person }, maxRedirects: 0 });
  const session = await (await request.get(`${url}/api/auth/session`)).json();
  expect(session?.user, `${person.email} is signed in`).toBeTruthy();
}

interface TestFixtures {
  /** A page of `owner`'s. The plain `page` is this same page, and is signed out in a test that does not ask for this. */
  signedInPage: Page;
  cli: Product["cli"];
}

interface WorkerFixtures {
  /** One running product, shared by the tests of a worker. A test that needs its own calls `startProduct`. */
  product: Product;
  /** Holds every role. */
  owner: Person;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  product: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const product = await startProduct();
      await use(product);
      await product.stop();
      process.stderr.write(product.server.output.stderr);
    },
    { scope: "worker", timeout: START_WAIT_MS },
  ],
  owner: [
    async ({ product }, use) =>
      use(await product.addPerson("owner@example.com", ["admin", "compliance", "operator", "reviewer"])),
    { scope: "worker" },
  ],
  baseURL: ({ product }, use) => use(product.url),
  cli: ({ product }, use) => use(product.cli),
  signedInPage: async ({ page, product, owner }, use) => {
    await signIn(page.request, product.url, owner);
    await use(page);
  },
});

export { expect };
