import { expect, type Page, type Route, test } from "@playwright/test";
import { startWebhook } from "@/server/testing/receivers";
import { button, read, region, visit, whenHydrated } from "./support/screens";
import { type StaffedProduct, startStaffedProduct } from "./support/staffed-product";

test.describe.configure({ mode: "serial" });

let product: StaffedProduct;
let day: Page;

test.beforeAll(async ({ browser }) => {
  product = await startStaffedProduct(browser);
  day = await product.pageOf("day");
});
test.afterAll(async () => {
  await day.close();
  await product.stop();
});

const cardOn = (page: Page) => region(page, "Request");

async function open(page: Page, address: string) {
  await visit(page, address);
  await expect(button(page, "Approve")).toBeEnabled();
}

test("an admin sets up a webhook, and a new request reaches it and the open page", async () => {
  const hook = await startWebhook();
  await visit(day, "/settings?tab=notices");
  const webhook = day.getByRole("region", { name: "Webhook" });
  await webhook.getByRole("button", { name: "Set up" }).click();
  await day.getByLabel("Address").fill(hook.url);
  await button(day, "Save").click();
  await webhook.getByRole("button", { name: "Send a test" }).click();
  await expect(webhook).toContainText("Last delivered");

  await visit(day, "/approvals");
  for (const desk of ["one", "two", "three"]) await product.addDesk(desk);
  await product.nextBuy("one");
  await expect(cardOn(day)).toContainText("Worst-case");
  await expect(day.getByRole("link", { name: /Approvals \d+ waiting/ })).toBeVisible();
  await expect
    .poll(() => hook.received.map(({ body }) => JSON.parse(body).text).join())
    .toContain(`:${new URL(product.url).port}/approvals`);
  hook.stop();
});

test("a card shows all that a judgement needs without scrolling, and a double click approves it once", async () => {
  await open(day, await product.nextBuy("one"));
  const card = cardOn(day);
  await expect(card).toBeInViewport({ ratio: 1 });
  await expect(card.getByRole("region", { name: "Why a person is needed" })).toContainText("two-phase");
  await expect(card.getByRole("region", { name: "The strongest case against" })).toContainText("similar setups");
  await expect(card.getByRole("table", { name: "Votes" })).toContainText(/Bull.*n=\d+/);
  await expect(card.getByRole("table", { name: "Before and after" })).toContainText("15.0%");
  await expect(card.getByRole("slider", { name: /Closing prices/ })).toBeVisible();
  await expect(card.getByRole("timer")).toHaveText(/1[34]:\d\d/);
  await expect(card.getByRole("link", { name: "Decision graph" })).toHaveAttribute("href", /^\/decisions\/one\.\d+$/);

  await button(day, "Approve").dblclick();
  await expect(card.getByText("day approved")).toHaveCount(1);
  await expect(card.getByRole("alert")).toHaveCount(0);
});

test("whoever answers second is told who was first", async () => {
  const night = await product.pageOf("night");
  const address = await product.nextBuy("two");
  await Promise.all([open(day, address), open(night, address)]);
  const held: Route[] = [];
  await night.route("**/approvals.answer*", (route) => held.push(route));
  await night.keyboard.press("r");
  await night.getByLabel("Reason").fill("Too early");
  await night.keyboard.press("Enter");
  await expect.poll(() => held).toHaveLength(1);

  await day.keyboard.press("Shift+A");
  await expect(cardOn(day)).toContainText("day approved");
  await held[0]?.continue();
  await expect(cardOn(night).getByRole("alert")).toHaveText("This was already approved by day.");
  await night.close();
});

test("an order is reduced on a phone, and its card follows it to its fill once the rest are rejected", async () => {
  const phone = await product.pageOf("night", { viewport: { width: 390, height: 844 }, hasTouch: true });
  await open(phone, await product.nextBuy("three"));
  await expect(button(phone, "Approve")).toBeInViewport();
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(phone, "Reduce").tap();
  await phone.getByLabel("Shares").fill("1");
  await button(phone, "Approve these shares").tap();
  await expect(cardOn(phone)).toContainText("night approved 1 share");

  await visit(day, "/approvals");
  await day.getByLabel("Tick all").check();
  await day.getByRole("button", { name: /^Reject \d+…/ }).click();
  await day.getByLabel("Reason").fill("Enough for today");
  await day.keyboard.press("Enter");
  await expect(cardOn(day)).toContainText("Enough for today");
  await expect(cardOn(phone)).toContainText(/Filled 1 at \$/);
  await phone.close();
});

test("history names people, and labels the stand-in", async () => {
  await visit(day, "/approvals?tab=history&desk=one");
  const ended = day.getByRole("region", { name: "Ended" });
  await expect(ended.getByRole("listitem").first()).toContainText("day,");
  await ended
    .getByRole("button", { name: /Stand-in/ })
    .first()
    .click();
  await expect(cardOn(day)).toContainText("Stand-in, not a person");
  await day.getByLabel("Ending").selectOption("voided");
  await expect(ended).toContainText("No request matches");
});

test("with the stream down the page says so and Approve is off, while Halt voids the request", async () => {
  // With no stream, a request that opens after the page has loaded would never show.
  await expect.poll(async () => (await read(day, "approvals.count")).waiting).toBeGreaterThan(0);
  await day.route("**/live.changes*", (route) => route.abort());
  await day.goto("/approvals");
  await whenHydrated(day);
  await expect(cardOn(day)).toContainText("This page is not live");
  await expect(button(day, "Approve")).toBeDisabled();
  await button(day, "Halt").click();
  await button(day, "Halt everything").click();
  await expect(day.getByRole("dialog")).toContainText("Voided in the queue");
});
