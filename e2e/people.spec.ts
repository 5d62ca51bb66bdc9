import type { Page } from "@playwright/test";
import { inspect } from "./support/inspect";
import { expect, expectSignedIn, test } from "./support/own-product";
import { reload, visit, whenReady } from "./support/screens";

async function takeLink(page: Page) {
  const link = await page.getByLabel("One-time link").inputValue();
  await page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  return link;
}

async function inviteOperator(page: Page, name: string) {
  await page.getByRole("button", { name: "Invite" }).click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Email").fill(`${name}@example.com`);
  await page.getByRole("checkbox", { name: "Reviewer" }).uncheck();
  await page.getByRole("checkbox", { name: "Operator" }).check();
  await page.getByRole("button", { name: "Create invitation" }).click();
  return takeLink(page);
}

async function follow(page: Page, link: string) {
  await visit(page, link);
  await page.getByLabel("Password", { exact: true }).fill("a chosen password");
  await page.getByRole("button", { name: "Set password" }).click();
  await page.waitForURL("/");
  await whenReady(page);
}

async function manage(page: Page, name: string, action: string) {
  await page.getByRole("button", { name: `Manage ${name}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

test("invitations, a second person, a reset and a revocation", async ({ own, pageOf }) => {
  test.slow();
  const admin = await pageOf(await own.addPerson("admin@example.com", ["admin"]));
  const [day, night] = [await pageOf(), await pageOf()];
  await visit(admin, "/settings");

  await test.step("the second approver is self-approved", async () => {
    const link = await inviteOperator(admin, "day");
    await visit(day, link);
    await inspect(day, "/join");
    await follow(day, link);
    await expectSignedIn(day, "day");
    await visit(day, "/settings?tab=history");
    await expect(day.getByRole("listitem").filter({ hasText: "Self-approved" })).toContainText("granted day");
    await visit(night, link);
    await expect(night.getByText("This link does not work")).toBeVisible();
  });

  await test.step("the third waits for a second person", async () => {
    await follow(night, await inviteOperator(admin, "night"));
    await expect(night.getByText("You hold no role")).toBeVisible();
    await reload(admin);
    await expect(admin.getByRole("button", { name: "Withdraw" })).toBeVisible();
    await expect(admin.getByRole("button", { name: "Countersign" })).toBeHidden();

    await reload(day);
    await day.getByRole("link", { name: /Settings 1/ }).click();
    await day.getByRole("button", { name: "Countersign" }).click();
    await expect(day.getByText("night now holds the operator role.")).toBeVisible();
    await expect(day.getByRole("button", { name: "Invite" })).toBeHidden();
    await night.getByRole("button", { name: "Check again" }).click();
    await expectSignedIn(night, "night");
  });

  await test.step("a search finds people by their role", async () => {
    await visit(admin, "/settings?person=OPERATOR&page=9");
    const addresses = admin.getByRole("table").getByText("@example.com");
    await expect(addresses).toHaveText(["day@example.com", "night@example.com"]);
    await admin.getByLabel("Find a person").fill("");
    await expect(addresses).toHaveCount(3);
  });

  await test.step("a reset of an approver's password waits for one too", async () => {
    await manage(admin, "night", "Reset password");
    await expect(admin.getByText("Reset the password of night")).toBeVisible();
    await reload(day);
    await day.getByRole("button", { name: "Countersign" }).click();
    await follow(await pageOf(), await takeLink(day));
    // Its open page leaves by itself, and would cut a reload short.
    await expect(night).toHaveURL("/sign-in");
  });

  await test.step("a revoked role counts on the next request", async () => {
    await manage(admin, "day", "Change access");
    await admin.getByRole("checkbox", { name: "Operator" }).uncheck();
    await admin.getByRole("button", { name: "Save" }).click();
    await expect(admin.getByRole("row", { name: "day" })).toContainText("No role");
    expect((await day.request.get("/api/trpc/people.directory")).status()).toBe(403);

    await manage(admin, "day", "Remove");
    await admin.getByRole("button", { name: "Remove" }).click();
    await expect(admin.getByRole("dialog")).toBeHidden();
    expect((await day.request.get("/api/trpc/people.directory")).status()).toBe(401);
  });
});
