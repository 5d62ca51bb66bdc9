import { startCluster } from "@/db/local/cluster";
import { startCli } from "@/server/testing/cli";
import { openCommits } from "./support/commits";
import { test as base, expect, signIn } from "./support/fixtures";
import type { Person } from "./support/product";
import { act, button, press, region, visit, whenFilled } from "./support/screens";

/** More events than a desk commits when it opens, which is before a backtest tells its progress. */
const PAST_OPENING = 1_000;

// A worker's fixture of its own gives this file a product of its own. Its tests must know every desk, and one kills the server.
const test = base.extend<object, { operator: Person }>({
  operator: [
    async ({ product }, use) => use(await product.addPerson("operator@example.com", ["operator"], "confidential")),
    { scope: "worker" },
  ],
});
test.beforeEach(({ page, product, operator }) => signIn(page.request, product.url, operator));

test("the overview fills with a year of history, and follows the desk without moving a row under the pointer", async ({
  page,
  product,
}) => {
  await visit(page, "/");
  await expect(page.getByText("Simulated, edge planted")).toBeVisible();
  await whenFilled(page, "council");
  await expect(page.getByText("A day every 30 s")).toBeVisible();
  await act(page, "manageDesks.setClock", { desk: "council", paused: true });
  await expect(page.getByText("Paused", { exact: true })).toBeVisible();
  await expect(page.getByText("no halts, no unknown orders, no open incidents")).toBeVisible();
  await expect(region(page, "Limits")).toContainText(/Largest name.*of 15%/);

  const chart = page.getByRole("slider", { name: /NAV against buy and hold/ });
  await chart.press("Home");
  await expect(chart).toHaveAttribute("aria-valuetext", /This desk \$100,000, Buy and hold \$100,000$/);
  await chart.hover();
  await expect(chart).toHaveAttribute("aria-valuenow", /^1[0-4]\d$/);

  const activity = region(page, "Activity");
  await expect(activity.getByRole("link").first()).toHaveAttribute("href", /^\/decisions\/council\.\d+$/);
  const newest = activity.getByRole("listitem").first();
  await expect(newest).toContainText("Clock paused");
  await newest.hover();
  await act(page, "manageDesks.setMode", { desk: "council", mode: "dry-run" });
  await expect(activity.getByText("Held while you read")).toBeVisible();
  await expect(newest).toContainText("Clock paused");
  await page.mouse.move(0, 0);
  await expect(newest).toContainText(/dry.run/i);

  await product.cli(["halt", "--desk", "council"]);
  await expect(page.getByRole("list", { name: "What needs attention" })).toContainText("Halted: council");
});

test("an operator makes a paper desk, runs its clock, changes its mode and archives it", async ({ page }) => {
  await visit(page, "/desks");
  await press(page, "New paper desk");
  await page.getByLabel("Name").fill("small");
  await page.getByLabel("Companies").fill("2");
  await page.getByLabel("Planted edge").fill("0");
  await page.getByLabel("Cash").fill("50,00");
  await page.getByLabel("Execution mode").selectOption("Dry run");
  await press(page, "Create desk");
  await expect(page.getByRole("dialog")).toContainText("Cash is an amount of dollars");
  await page.getByLabel("Cash").fill("50,000");
  await press(page, "Create desk");

  const clock = region(page, "Clock");
  await press(page, "Pause");
  await expect(clock).toContainText("Paused");
  await expect(region(page, "The account")).toContainText("$50,000.00");
  const before = await clock.getByRole("paragraph").innerText();
  await press(page, "Step a day");
  await expect(clock.getByRole("paragraph")).not.toHaveText(before);
  await page.getByLabel("Speed").selectOption("A day every 5 min");
  await press(page, "Run");
  await expect(clock.getByRole("paragraph")).toContainText("A day every 5 min");

  await press(page, "Two-phase");
  await press(page, "Change mode");
  await expect(page.getByRole("button", { name: "Two-phase" })).toHaveAttribute("aria-pressed", "true");

  await press(page, "Archive");
  await press(page, "Archive for good");
  await expect(clock).toBeHidden();
  await visit(page, "/desks");
  await expect(region(page, "Archived")).toContainText("small");
});

test("a backtest is cancelled, continued, and finished by the next server after this one is killed", async ({
  page,
  product,
}) => {
  // Its commits are held back, so that it cannot finish before it is cancelled, or before the server is killed.
  const commits = openCommits(await startCluster(product.home));
  const beforeCancel = await commits.gate("bt-1", PAST_OPENING);
  await product.generateMarket("data/made-up", { symbols: 12, years: 3, seed: 1, edge: 1 });
  await visit(page, "/desks");
  await press(page, "New backtest");
  await page.getByRole("radio", { name: "Data folder" }).click();
  await page.getByLabel("Folder", { exact: true }).selectOption("made-up");
  await press(page, "Start backtest");

  await expect(page.getByText(/\d+ of 756 trading days/)).toBeVisible();
  await press(page, "Cancel");
  await expect(page.getByText("Stopping…")).toBeVisible();
  await beforeCancel.open();
  await expect(button(page, "Continue")).toBeVisible();
  const beforeKill = await commits.gate("bt-1", (await commits.committed("bt-1")) + PAST_OPENING);
  await press(page, "Continue");
  await expect(page.getByText(/\d+ of 756 trading days/)).toBeVisible();
  await beforeKill.reached();
  product.server.child.kill("SIGKILL");
  await product.server.done;
  await commits.close();
  const status = page.getByTestId("live-status");
  await expect(status).toContainText("Not live");

  startCli(["serve", "--port", new URL(product.url).port], {
    env: { COUNTERSIGN_HOME: product.home, DATABASE_URL: undefined },
  });
  await expect(status).toHaveText("Live");
  await expect(region(page, "Result")).toContainText("9,072 decisions", { timeout: 90_000 });
  await expect(region(page, "Result")).toContainText("no evidence of future profit");

  await page.getByRole("tab", { name: "Fills" }).click();
  await press(page, "Next page");
  await expect(page.getByRole("navigation", { name: "Pages" })).toContainText("21–40 of");
});
