import type { Page } from "@playwright/test";
import { expect, test } from "./support/own-product";
import { act, read, region, visit, whenFilled } from "./support/screens";

async function desksOf(page: Page) {
  const desks: { name: string }[] = await read(page, "desks.list");
  return desks.map(({ name }) => name);
}

/** How many events and audit entries each desk has. Both logs only ever grow. */
async function logs(page: Page) {
  const figures = await Promise.all((await desksOf(page)).map((desk) => read(page, "explorer.figures", { desk })));
  return figures.map(({ observability: [entries, events] }) => [entries.value, events.value]);
}

test("a newcomer tries all seven layers, which changes no desk, and then watches the map", async ({ own, pageOf }) => {
  test.slow();
  const page = await pageOf(await own.addPerson("operator@example.com", ["operator"]));

  await whenFilled(page, "council");
  await visit(page, "/");
  await expect(page.getByText("A day every 30 s")).toBeVisible();
  // Any desk that still trades would add to its logs.
  for (const desk of await desksOf(page)) {
    await whenFilled(page, desk);
    await act(page, "manageDesks.setClock", { desk, paused: true });
  }
  const before = await logs(page);

  const bench = page.getByRole("region", { name: "Try it" });
  const outcome = bench.getByRole("status");

  const choose = (name: string, label: string) =>
    bench.getByRole("combobox", { name, exact: true }).selectOption({ label });
  const press = (name: string) => bench.getByRole("button", { name, exact: true }).click();
  async function next(layer: string) {
    await page.getByRole("link", { name: /^Next:/ }).click();
    await expect(page).toHaveURL(`/architecture/${layer}`);
  }

  await visit(page, "/architecture?read=down");
  const stack = page.getByRole("navigation", { name: "The seven layers" }).getByRole("link");
  await expect(stack.first()).toContainText("Observability");
  await page.getByRole("radio", { name: "Bottom-up" }).click();
  await expect(stack.first()).toHaveAttribute("href", "/architecture/mesh");
  await stack.first().click();

  await expect(bench.getByRole("listitem", { name: "Delivered" })).toContainText("sentiment");
  await expect(bench.getByRole("listitem", { name: "Tags" })).toContainText("technical");
  await choose("Classified at least", "Confidential");
  await expect(bench.getByRole("listitem", { name: "Clearance" })).toContainText("sentiment");
  await expect(region(page, "On this desk").getByRole("link")).toHaveAttribute("href", /^\/decisions\/council\.\d+$/);

  await next("workspace");
  await expect(outcome).toContainText("Delivered.");
  await choose("To", "Execution");
  await expect(outcome).toContainText("intent may not enter execution");
  await press("Post again");
  await expect(region(page, "Versions")).toContainText("+0.70");
  await press("v1");
  await expect(region(page, "Versions")).toContainText(/\+0\.20\s*Kept in the log/);

  await next("consensus");
  await expect(outcome).toContainText("By weight: outvoted. By heads: endorsed.");
  await bench.getByRole("slider", { name: "Bear: Trust" }).press("Home");
  await expect(outcome).toContainText("By weight: endorsed. By heads: endorsed.");

  await next("transactions");
  await expect(outcome).toContainText("Rolled back.");
  await press("Fail send");
  await expect(outcome).toContainText("Completed.");
  await expect(bench.getByRole("row").last()).toContainText(/0\.01\s*0\.85$/);
  await choose("Compensation of send", "Inverse event");
  await expect(outcome).toContainText("Rolled back.");
  await expect(bench.getByRole("row").last()).toContainText(/0\.00\s*Retracted 0\.80$/);

  await next("specialisation");
  await expect(outcome).toContainText("Dissent: 50 points apart.");
  await press("Quiet");
  await expect(outcome).toContainText("No dissent");
  await bench.getByRole("slider", { name: "Technical" }).press("End");
  await bench.getByRole("slider", { name: "Earnings" }).press("Home");
  await expect(outcome).toContainText("Dissent: 44 points apart.");

  await next("autonomy");
  await expect(outcome).toContainText("Allowed.");
  for (const count of [1, 2, 3]) {
    await press("Commit a violation");
    await expect(region(page, "The agent")).toContainText(`${count} of 3`);
  }
  await expect(outcome).toContainText("At L1, every order needs a person.");
  await expect(region(page, "The agent")).toContainText("Flagged");

  await next("observability");
  await expect(region(page, "The approver's note")).toContainText("operator@example.com");
  await bench.getByRole("checkbox", { name: "Erase the approver" }).check();
  await expect(region(page, "The approver's note")).toContainText("Nobody can read it");
  await expect(outcome).toContainText("The log verifies.");
  await choose("Tampering", "Edit an entry");
  await expect(outcome).toContainText("Caught at entry 1.");
  await expect(bench.getByRole("img", { name: "Broken link" })).toHaveCount(1);
  await choose("Tampering", "Edit, and redo later hashes");
  await expect(region(page, "The checkpoint")).toContainText("Differs");

  await next("map");
  await region(page, "Map").getByRole("button", { name: /^Bull/ }).click();
  await expect(page).toHaveURL(/agent=bull/);
  await expect(region(page, "Component")).toContainText(/intelligence\.recalled.*intelligence\.scored/);
  expect(await logs(page)).toEqual(before);

  const latest = region(page, "Component").getByRole("link").first();
  const seen = String(await latest.getAttribute("href"));
  const spark = await page.locator(".route-spark").first().elementHandle();
  await act(page, "manageDesks.step", { desk: "council" });
  await expect(latest).not.toHaveAttribute("href", seen);
  await expect.poll(() => spark?.evaluate(({ isConnected }) => isConnected), "new events set off anew").toBe(false);
  expect(await logs(page)).not.toEqual(before);
});
