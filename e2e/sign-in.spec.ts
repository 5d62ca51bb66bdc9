import type { Page } from "@playwright/test";
import { signIn } from "./support/fixtures";
import { inspect } from "./support/inspect";
import { expect, expectSignedIn, test } from "./support/own-product";
import type { Person } from "./support/product";
import { visit, whenReady } from "./support/screens";

async function submit(page: Page, { email, password }: Person, button = "Sign in") {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password", { exact: true }).fill(password);
  await page.getByRole("button", { name: button }).click();
}

test("the first-run link creates the first person, once, and opens the console", async ({ own, page }) => {
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on(
    "console",
    (message) => message.type() === "error" && complaints.push(`${message.text()} ${message.location().url}`),
  );

  await visit(page, "/");
  await expect(page.getByText("Nobody has an account yet")).toBeVisible();
  await visit(page, "/first-run?token=a-guess");
  await expect(page.getByText("This link does not work")).toBeVisible();

  await visit(page, own.firstRunUrl ?? "");
  await inspect(page, "/first-run");
  await page.getByLabel("Name").fill("<b>Desk</b> Owner");
  await submit(page, { email: "owner@example.com", password: "a first password" }, "Create account");
  await expectSignedIn(page, "<b>Desk</b> Owner");

  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await visit(page, "/settings");
  await expect(page.locator("html")).toHaveClass("dark");

  await page.setViewportSize({ width: 390, height: 800 });
  await visit(page, "/settings?tab=account");
  await expect(page.getByRole("tab", { name: "My account" })).toBeInViewport();
  await page.getByRole("button", { name: "Open navigation" }).click();
  await page.getByRole("dialog").getByRole("link", { name: "Overview" }).click();
  await expect(page).toHaveURL("/");
  await expect(page.getByRole("dialog")).toBeHidden();

  await visit(page, own.firstRunUrl ?? "");
  await expect(page.getByText("This link does not work")).toBeVisible();
  expect(complaints).toEqual([]);
});

test("a person signs in, changes their password and signs out", async ({ own, page, pageOf }) => {
  const person = await own.addPerson("operator@example.com", ["operator"]);
  await visit(page, "/settings?tab=account");
  await submit(page, { ...person, password: "a wrong password" });
  await expect(page.getByText("That email address and password do not match.")).toBeVisible();
  await submit(page, person);
  await expectSignedIn(page, "operator");
  await expect(page).toHaveURL("/settings?tab=account");

  await test.step("the act of the host shows until it is dismissed", async () => {
    const notice = page.getByText("The host added operator as operator from the command line");
    await expect(notice).toBeVisible();
    await page.getByRole("button", { name: "Dismiss" }).click();
    await expect(notice).toBeHidden();
  });

  await test.step("a new password ends the other sessions", async () => {
    const elsewhere = await pageOf(person, own.url.replace("127.0.0.1", "localhost"));
    await page.getByLabel("Current password").fill(person.password);
    await page.getByLabel("New password").fill("a second password");
    await page.getByRole("button", { name: "Change password" }).click();
    await expect(page.getByText("Your password is changed.")).toBeVisible();
    await visit(elsewhere, "/");
    await expect(elsewhere).toHaveURL("/sign-in");
  });

  await test.step("a copy of the cookie is worthless after signing out", async () => {
    const cookies = await page.context().cookies();
    await page.getByRole("button", { name: "Signed in as" }).click();
    await page.getByRole("menuitem", { name: "Sign out" }).click();
    await expect(page).toHaveURL("/sign-in");
    await whenReady(page);
    await page.context().addCookies(cookies);
    expect((await page.request.get("/api/trpc/account.me")).status()).toBe(401);
  });

  await test.step("too many wrong passwords are said to be so", async () => {
    const { csrfToken } = await (await page.request.get("/api/auth/csrf")).json();
    const form = { csrfToken, email: person.email, password: "a guess" };
    for (let count = 0; count < 10; count++) await page.request.post("/api/auth/callback/credentials", { form });
    await submit(page, { ...person, password: "a second password" });
    await expect(page.getByText("Too many wrong passwords.")).toBeVisible();
  });
});

test("the user command refuses bad input with its cause, and resets a password", async ({ own, request }) => {
  await own.addPerson("admin@example.com", ["admin"]);
  const cases = [
    ["ADMIN@example.com", "admin", "a fine password", "admin@example.com already has an account."],
    ["new@example.com", "trader", "a fine password", "A role is one of reviewer, operator, compliance, admin."],
    ["new.example.com", "admin", "a fine password", "An email address looks like name@example.com."],
    ["new@example.com", "admin", "short\n", "A password needs at least 8 characters."],
  ] as const;
  for (const [email, role, stdin, message] of cases) {
    const result = await own.cli(["user", "add", "--email", email, "--role", role, "--password-stdin"], { stdin });
    expect(result).toEqual({ status: 2, stdout: "", stderr: `error: ${message}\n` });
  }
  await own.cli(["user", "reset", "--email", "admin@example.com", "--password-stdin"], { stdin: "from the host\n" });
  await signIn(request, own.url, { email: "admin@example.com", password: "from the host" });
});
