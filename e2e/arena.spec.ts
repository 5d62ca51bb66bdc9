import { trajectorySchema } from "@/server/orchestrator/arena/trajectory";
import { expect, signIn, test } from "./support/fixtures";
import { visit } from "./support/screens";

test("the arena shows its routing, votes and leaderboard, and a swarm exports its trajectory", async ({
  page,
  product,
  cli,
}) => {
  const person = await product.addPerson("arena-operator@example.com", ["operator"], "confidential");
  const data = await product.generateMarket("arena-market", { symbols: 5, years: 1, seed: 1 });
  await Promise.all(
    ["arena", "swarm"].map((desk) => cli(["backtest", "--data", data, "--desk", desk, "--name", `tried-${desk}`])),
  );
  await signIn(page.request, product.url, person);

  await visit(page, "/arena?desk=tried-arena");
  await expect(page.getByRole("table", { name: "Routing" }).locator("tbody tr")).toHaveCount(6);
  await expect(page.getByRole("table", { name: "Leaderboard" })).toContainText(/\d+ of [1-9]/);
  await page.getByRole("button", { name: "Older" }).click();
  await expect(page).toHaveURL(/before=\d+/);
  await page
    .getByRole("link", { name: /^tried-arena\.\d+$/ })
    .first()
    .click();
  await expect(page.getByText("Triage called on")).toBeVisible();

  await visit(page, "/arena?desk=tried-swarm");
  await expect(page.getByText("Fill matches")).toBeVisible();
  const href = await page.getByRole("link", { name: "Export the trajectory" }).getAttribute("href");
  const { bars } = trajectorySchema.parse(await (await page.request.get(href)).json());
  expect(bars.length).toBeGreaterThan(1_000);
  expect(bars.some(({ risk, result }) => risk?.vetoed === false && result === "filled")).toBe(true);
});
