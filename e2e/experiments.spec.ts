import { expect, test } from "./support/fixtures";
import { reload, visit, whenFilled } from "./support/screens";

test("the first run shows attribution and an experiment, and an operator starts and abandons another", async ({
  signedInPage: page,
}) => {
  test.slow();
  await whenFilled(page, "council");
  await visit(page, "/experiments?desk=council");
  const attribution = page.getByRole("region", { name: "Attribution" });
  await expect(attribution.getByRole("listitem")).toHaveCount(5);
  await expect(attribution).toContainText("This is association");
  await attribution.getByRole("combobox").selectOption("calm-up");
  await expect(page).toHaveURL(/regime=calm-up/);
  await expect(page.getByRole("article", { name: "Experiment on bear" })).toContainText("of 40");
  await reload(page);
  const closed = page.getByRole("region", { name: "Closed trades" }).getByRole("link").first();
  await expect(closed).toHaveAttribute("href", /^\/decisions\/council\.\d+$/);

  await page.getByRole("button", { name: "Start an experiment" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: "Start" }).click();
  await expect(dialog).toContainText("An experiment needs a variant");
  await dialog.getByRole("spinbutton", { name: "Macro" }).fill("0");
  await dialog.getByRole("button", { name: "Start" }).click();
  const started = page.getByRole("article", { name: "Experiment on bull" });
  await expect(started.getByRole("row", { name: /custom/ })).toContainText("macro 0");
  await started.getByRole("button", { name: "Abandon custom" }).click();
  await expect(started.locator("header")).toContainText("Abandoned");
});
