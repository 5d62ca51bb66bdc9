import { expect, test } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { read, reload, tradeLink, visit } from "./support/screens";

test("every page is accessible in both themes, fits a phone, logs no error and asks no other host", async ({
  signedInPage: page,
  product,
}) => {
  test.slow();
  const troubles: string[] = [];
  page.on("pageerror", (error) => troubles.push(`${page.url()}: ${error.message}`));
  page.on("console", (message) => message.type() === "error" && troubles.push(`${page.url()}: ${message.text()}`));
  page.on("request", (request) => {
    if (/^(http|ws)/.test(request.url()) && new URL(request.url()).origin !== product.url)
      troubles.push(`Asked ${request.url()}`);
  });

  const decision = await tradeLink(page);
  const links = page.getByRole("navigation", { name: "Main" }).getByRole("link");
  const routes = await links.evaluateAll((all) => all.map((link) => String(link.getAttribute("href"))));
  expect(routes).toContain("/operations");
  await visit(page, "/runs");
  const run = await page.locator('main a[href^="/runs/value."]').first().getAttribute("href");
  const runId = run?.replace("/runs/", "");
  await visit(page, "/architecture");
  const explorer = await page
    .locator('main a[href^="/architecture/"]')
    .evaluateAll((all) => all.map((link) => String(link.getAttribute("href"))));
  const details = [
    decision,
    decision.replace("/decisions", "/audit/report"),
    String(run),
    `/runs/compare?a=${runId}&b=${runId}`,
    "/desks/council",
    "/agents/bull",
  ];
  for (const route of new Set([...routes, ...explorer, ...details, "/operations?tab=agents"])) {
    await visit(page, route);
    await inspect(page, route);
  }
  // A console that is still open would be refused its next query, log that, and leave for the sign-in page by itself.
  await page.goto("about:blank");
  await page.context().clearCookies();
  await visit(page, "/sign-in");
  await inspect(page, "/sign-in");
  expect(troubles).toEqual([]);
});

test("the palette jumps to a page, a symbol and a pasted id, and ? lists the shortcuts", async ({
  signedInPage: page,
}) => {
  const decision = await tradeLink(page);
  async function jump(text: string, option: string) {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "Jump to" }).fill(text);
    await expect(page.getByRole("option", { name: option, selected: true })).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeHidden();
  }
  await jump("opera", "Operations");
  await expect(page.getByRole("table", { name: "Workers" })).toContainText("council");

  const [symbol] = await read(page, "decisions.symbols", { desk: "council" });
  await jump(symbol.toLowerCase(), symbol);
  await expect(page).toHaveURL(new RegExp(`/decisions.*symbol=${symbol}`));
  await jump(` http://127.0.0.1:3000${decision}?view=table `, "Open council.");
  await expect(page).toHaveURL(decision);

  await page.keyboard.press("Shift+?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Approve fewer shares");
});

test("the guide stays dismissed until it is asked for", async ({ signedInPage: page }) => {
  const guide = page.getByRole("region", { name: "First-run guide" });
  await visit(page, "/");
  await expect(guide.getByRole("link")).toHaveCount(4);
  await guide.getByRole("button", { name: "Dismiss the guide" }).click();
  await reload(page);
  await page.getByRole("button", { name: "Jump to" }).click();
  await expect(page.getByText("Four things to try")).toBeHidden();
  await page.getByRole("option", { name: "First-run guide" }).click();
  await expect(guide).toBeVisible();
});

test("operations shows a saga's steps, and says why an agent did not get its event", async ({ signedInPage: page }) => {
  await tradeLink(page);
  await visit(page, "/operations?tab=sagas");
  // The newest may still wait for its fill.
  const saga = page.getByRole("list", { name: "Sagas" }).getByRole("listitem").filter({ hasText: "Completed" }).first();
  await expect(saga).toContainText("Route the order");
  const id = await saga.getByRole("link").innerText();
  await page.getByRole("tab", { name: "Agents" }).click();
  await page.getByLabel("Agent", { exact: true }).selectOption("technical");
  await page.getByLabel("Event id").fill(id);
  await page.getByRole("button", { name: "Explain" }).click();
  await expect(page.getByText("technical did not get it. It listens to the market domain")).toBeVisible();
});
