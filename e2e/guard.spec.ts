import { MAX_BODY_BYTES } from "@/server/api/limits";
import { expect, test } from "./support/fixtures";

const ACT = "/api/trpc/people.dismissHostActs";
const data = { json: { through: -1 } };

test("a request from another site is refused, even with a session", async ({ signedInPage: { request }, product }) => {
  const status = async (headers: Record<string, string>) => (await request.post(ACT, { data, headers })).status();
  expect(await status({ origin: product.url })).toBe(200);
  expect(await status({ origin: "https://example.com" })).toBe(403);
  expect(await status({ origin: "null" })).toBe(403);
  expect(await status({ "sec-fetch-site": "same-site" })).toBe(403);
  expect(await status({ "sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate" })).toBe(403);
  // A link from another site is a GET, and a GET cannot act.
  expect((await request.get(ACT, { params: { input: JSON.stringify(data) } })).status()).toBe(405);
});

test("a name that is not ours gets no answer from the app", async ({ request }) => {
  const response = await request.get("/api/health", { headers: { host: "example.com" } });
  expect(response.status()).toBe(421);
  expect(await response.text()).toContain("COUNTERSIGN_URL");
});

test("pages carry the security headers, and markup that slips in cannot run", async ({ signedInPage: page }) => {
  const response = await page.goto("/settings");
  expect(response?.headers()).toMatchObject({
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "referrer-policy": "same-origin",
    "cache-control": expect.stringContaining("no-store"),
  });
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.violatedDirective));
        document.body.insertAdjacentHTML("beforeend", `<img src="data:," onerror="document.title='ran'">`);
      }),
  );
  expect(blocked).toBe("script-src-attr");
});

test("a body past the limit is refused, whether or not it declares its length", async ({ product }) => {
  const text = JSON.stringify({ json: { token: "x".repeat(MAX_BODY_BYTES) } });
  for (const body of [text, new Blob([text]).stream()]) {
    const init = { method: "POST", headers: { "content-type": "application/json" }, body, duplex: "half" };
    const response = await fetch(`${product.url}/api/trpc/account.redeemLink`, init);
    expect(response.status).toBe(413);
    expect(await response.text()).toContain("at most 1024 KiB");
  }
});
