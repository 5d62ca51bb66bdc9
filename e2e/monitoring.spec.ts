import { expect, test } from "./support/fixtures";
import { startProduct } from "./support/product";

const TOKEN = "a-token-for-this-test";

test("metrics are off until a token is set", async ({ request }) => {
  expect((await request.get("/api/metrics", { headers: { authorization: "Bearer undefined" } })).status()).toBe(404);
});

test("metrics need their token, and the log is JSON with no query or secret in it", async ({ request }) => {
  const product = await startProduct({ COUNTERSIGN_METRICS_TOKEN: TOKEN, COUNTERSIGN_LOG_LEVEL: "info" });
  try {
    const scrape = (token: string) =>
      request.get(`${product.url}/api/metrics`, { headers: { authorization: `Bearer ${token}` } });
    expect((await scrape("another")).status()).toBe(403);
    expect(await (await scrape(TOKEN)).text()).toContain('countersign_alerts_firing{kind="fatal-error"} 0');
    await request.get(`${product.url}/sign-in?next=/a-private-place`);
    await expect.poll(() => product.server.output.stderr).toContain('"path":"/sign-in"');
  } finally {
    await product.stop();
  }
  const { stderr } = product.server.output;
  const lines = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ level: "info", path: "/api/metrics", status: 403 }));
  expect(stderr).not.toMatch(new RegExp(`${TOKEN}|a-private-place`));
});
