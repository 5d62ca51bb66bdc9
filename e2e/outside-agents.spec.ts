import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, test } from "./support/fixtures";
import { visit } from "./support/screens";

test("an agent is registered in Settings, calls REST and MCP, reaches nothing else, and is revoked", async ({
  signedInPage: page,
  product,
  cli,
}) => {
  test.slow();
  await expect.poll(async () => (await cli(["status", "--json"])).stdout, { timeout: 60_000 }).toContain("council");
  const dialog = page.getByRole("dialog");
  await visit(page, "/settings");
  await page.getByRole("tab", { name: "Outside agents" }).click();
  await page.getByRole("button", { name: "Register" }).click();
  await dialog.getByLabel("Name").fill("momentum");
  await dialog.getByLabel("Owner").fill("Quant research");
  await dialog.getByLabel("Desk").selectOption("council");
  await dialog.getByRole("button", { name: "Create token" }).click();
  const token = await dialog.getByRole("textbox", { name: "Token", exact: true }).inputValue();
  await page.keyboard.press("Escape");

  const headers = { authorization: `Bearer ${token}` };
  const get = (path: string, more = {}) => fetch(product.url + path, { headers: { ...headers, ...more } });
  await expect
    .poll(async () => (await (await get("/api/v1/standing")).json()).level, { timeout: 60_000 })
    .toBe("Shadow");
  expect((await get("/api/trpc/account.me")).status).toBe(401);
  expect((await get("/api/v1/standing", { origin: "https://example.com" })).status).toBe(403);
  expect((await (await fetch(`${product.url}/api/v1/openapi.json`)).json()).paths).toHaveProperty("/intents");

  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/api/v1/mcp", product.url), { requestInit: { headers } }),
  );
  const registered = await client.callTool({ name: "register", arguments: { version: "2" } });
  expect(registered.structuredContent).toMatchObject({ agent: "ext-momentum", version: "2" });
  await client.close();

  await page.getByRole("link", { name: "ext-momentum" }).click();
  await expect(page.getByText("Version 2 replaces 1")).toBeVisible();
  await page.goBack();
  await page.getByRole("button", { name: "Revoke ext-momentum" }).click();
  await dialog.getByRole("button", { name: "Revoke token" }).click();
  await expect(page.getByRole("row", { name: /ext-momentum/ })).toContainText("Revoked");
  expect((await get("/api/v1/standing")).status).toBe(401);
  expect((await cli(["agent", "list"])).stdout).toContain(
    "ext-momentum 2 on council, owned by Quant research: revoked",
  );
});
