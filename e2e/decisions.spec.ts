import type { Page } from "@playwright/test";
import { MINUTE_MS } from "@/server/platform/durations";
import { test as base, expect, signIn } from "./support/fixtures";
import { PASSWORD } from "./support/product";
import { reload, visit, whenFilled } from "./support/screens";

const test = base.extend<{ examiner: Page }, { fills: { decision: string; symbol: string; side: string }[] }>({
  fills: [
    async ({ product, owner: _ }, use) => {
      const data = await product.generateMarket("replay-market", { symbols: 5, years: 1, seed: 3 });
      const { stdout } = await product.cli(["backtest", "--data", data, "--name", "replay", "--json"]);
      for (const clearance of ["restricted", "internal"])
        await product.addPerson(`${clearance}-examiner@example.com`, ["compliance"], clearance);
      await use(JSON.parse(stdout).fills);
    },
    { scope: "worker", timeout: 120_000 },
  ],
  examiner: async ({ page, product, fills: _ }, use) => {
    await signIn(page.request, product.url, { email: "restricted-examiner@example.com", password: PASSWORD });
    await use(page);
  },
});

test.use({ viewport: { width: 1440, height: 900 } });

const graphOf = (page: Page) => page.getByRole("region", { name: "Causal graph" });

const panelOf = (page: Page) => page.getByRole("complementary", { name: "Event" });

test("the list leads with trades, keeps its filters in the address, and finds an id", async ({
  examiner: page,
  fills,
}) => {
  await visit(page, "/decisions?desk=replay");
  const rows = page.getByRole("table", { name: "Decisions" }).locator("tbody tr");
  await expect(rows.filter({ hasText: "Filled" }).first()).toBeVisible();
  await expect(rows.filter({ hasText: "No signal" })).toHaveCount(0);

  await page.getByRole("radio", { name: "No signal" }).click();
  await expect(rows.filter({ hasText: "No signal" })).toHaveCount(50);
  const newest = await rows.first().innerText();
  await page.getByRole("button", { name: "Older" }).click();
  await expect(rows.first()).not.toHaveText(newest, { useInnerText: true });

  const search = page.getByRole("searchbox", { name: "Symbol or id" });
  // A list holds still under the pointer, but not against a new search.
  await rows.first().hover();
  await search.fill(fills[0].symbol.toLowerCase());
  await search.press("Enter");
  await expect(page).toHaveURL(new RegExp(`symbol=${fills[0].symbol}`));
  await expect(rows.filter({ hasText: fills[0].symbol })).toHaveCount(50);
  await reload(page);
  await expect(rows.filter({ hasText: fills[0].symbol })).toHaveCount(50);

  await page.getByLabel("From", { exact: true }).fill("2999-01-01");
  await expect(page.getByText("No decision matches")).toBeVisible();
  await search.fill(fills[0].decision);
  await search.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText(`${fills[0].symbol}Filled`);
  await visit(page, "/decisions/replay.99999999");
  await expect(page.getByText("The desk replay has no event 99999999.")).toBeVisible();
});

test("a trade is read from the account and the graph, which share a selection with the table", async ({
  examiner: page,
  fills,
}) => {
  await visit(page, `/decisions/${fills[0].decision}`);
  const graph = graphOf(page);
  for (const words of [/Closed at/, /Bull.*Stance/, /Endorsed/, /Bought \d/])
    await expect(graph.getByRole("button", { name: words })).toBeVisible();
  await expect(graph.locator(".react-flow__edge")).not.toHaveCount(0);
  await expect(graph.getByText("Size committed")).toHaveCount(0);
  await graph.getByRole("button", { name: /\d\d routine steps/ }).click();
  await expect(graph.getByText("Size committed")).toBeVisible();

  await page
    .getByRole("region", { name: "Account" })
    .getByRole("link", { name: /endorsed it/ })
    .click();
  await expect(panelOf(page).getByRole("table", { name: "Ballots" })).toContainText("Bull endorses");
  await graph.getByRole("button", { name: /^Gate.*(Allowed|Needs a person)/ }).click();
  await expect(panelOf(page).getByRole("row", { name: /^gross-exposure/ })).toContainText("95.00%");
  await expect(page).toHaveURL(/event=\d+/);

  await reload(page);
  await page.getByRole("radio", { name: "Table" }).click();
  await expect(page.getByRole("row").filter({ has: page.getByRole("button", { pressed: true }) })).toContainText(
    "Gate",
  );
  await page.keyboard.press("k");
  await expect(panelOf(page)).toContainText("tail loss");
  await page.keyboard.press("k");
  await expect(panelOf(page)).toContainText("Could lose");
  await expect(panelOf(page)).toContainText("Hypothetical");
});

test("the events play, pause and scrub", async ({ examiner: page, fills }) => {
  await page.clock.install();
  await visit(page, `/decisions/${fills[0].decision}`);
  await expect(graphOf(page).getByRole("button", { name: /Closed at/ })).toBeVisible();
  // An event can show for less time than lies between two looks, so the page's clock moves only when told.
  await page.clock.pauseAt(Date.now() + MINUTE_MS);
  await page.getByRole("button", { name: "Play" }).click();
  await expect(page.getByText(/^1 of \d+$/)).toBeVisible();
  await page.clock.runFor(1_000);
  await expect(page.getByText(/^2 of \d+$/)).toBeVisible();
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.resume();
  await page.getByRole("slider", { name: "Event" }).press("End");
  await expect(panelOf(page).getByRole("heading", { level: 2 })).toHaveText("Filled");
  await expect(graphOf(page).getByRole("button", { pressed: true })).toBeInViewport({ ratio: 1 });
});

test("Verify matches, and the smallest change flips the verdict", async ({ examiner: page, fills }) => {
  await visit(page, `/decisions/${fills[0].decision}?view=what-if`);
  const [, flipped] = /into “(.+)”/.exec(await page.getByText(/turns “/).innerText());
  await page.getByRole("button", { name: "Try it" }).click();
  await expect(page.getByRole("columnheader", { name: /Hypothetical/ })).toContainText(flipped);
  await page.getByRole("button", { name: "Verify", exact: true }).click();
  await expect(page.getByText(/It matches\..*consensus, size, intent, gates/)).toBeVisible();
});

test("a person with a lower clearance is sent placeholders", async ({ page, product, fills }) => {
  await signIn(page.request, product.url, { email: "internal-examiner@example.com", password: PASSWORD });
  const response = await visit(page, `/decisions/${fills[0].decision}`);
  await expect(graphOf(page).getByRole("button", { name: /Endorsed/ })).toBeVisible();
  await expect(
    graphOf(page)
      .getByRole("button", { name: /\d+ restricted/ })
      .first(),
  ).toBeVisible();
  expect(await response.text()).not.toMatch(/Sized at|Bought/);
});

test("a bad input on the running desk is traced forward and quarantined", async ({ examiner: page }) => {
  await whenFilled(page, "council");
  await visit(page, "/decisions?desk=council&result=filled");
  await page.getByRole("row", { name: /Buy/ }).last().getByRole("link").click();
  await graphOf(page)
    .getByRole("button", { name: /Closed at/ })
    .click();
  await panelOf(page).getByRole("radio", { name: "Trace forward" }).click();
  await expect(panelOf(page)).toContainText("Votes (3)");
  await panelOf(page).getByRole("button", { name: "Quarantine as a bad input" }).click();
  await page.getByLabel("What is wrong with it?").fill("The vendor corrected this bar.");
  await page.getByRole("button", { name: "Quarantine", exact: true }).click();
  await expect(panelOf(page)).toContainText("This event is quarantined.");
  await expect(graphOf(page).getByRole("button", { name: /Lesson retracted/ })).toBeVisible();
});

test("decision show prints a history whose causes are its own ids", async ({ cli, fills }) => {
  const { events } = JSON.parse((await cli(["decision", "show", fills[0].decision, "--json"])).stdout);
  const ids = events.map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(events.flatMap(({ causedBy }) => causedBy)));
  const fill = events.find(({ type }) => type === "order.filled");
  expect((await cli(["decision", "show", fill.payload.id])).stdout).toMatch(
    /The desk bought \d+ at \$.*\nSize and gate\n/s,
  );
  expect(await cli(["decision", "show", "nonsense"])).toMatchObject({ status: 2, stdout: "" });
});
