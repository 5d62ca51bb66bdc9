import { expect, test } from "./support/own-product";
import { visit, whenFilled } from "./support/screens";

test("a newcomer reads a demotion, approves a promotion, and grants and takes back levels", async ({ own, pageOf }) => {
  test.slow();
  const page = await pageOf(await own.addPerson("operator@example.com", ["operator"], "confidential"));
  const roster = page.getByRole("region", { name: "Roster" });
  const changes = page.getByRole("region", { name: "Changes of level" });
  const dialog = page.getByRole("dialog");
  const act = async (name: string, reason: string) => {
    await page.getByRole("button", { name }).click();
    await dialog.getByLabel("Reason").fill(reason);
    await dialog.getByRole("button", { name }).click();
    await expect(dialog).toBeHidden();
  };

  await whenFilled(page, "council");
  await visit(page, "/agents");
  await expect(roster.getByRole("row", { name: /reckless-demo/ })).toContainText("Flagged");
  await expect(roster.getByRole("row", { name: /portfolio/ })).toContainText("granted, not earned");

  await roster.getByRole("link", { name: "reckless-demo" }).click();
  await expect(changes).toContainText("3 violations within 20 trading days");
  const violation = page.getByRole("region", { name: "Violations" }).getByRole("link").first();
  await expect(violation).toHaveAttribute("href", /^\/decisions\/council\.\d+$/);
  await act("Mark reviewed", "It is a demonstration");
  await expect(page.getByText("is flagged for repeated violations")).toBeHidden();

  await visit(page, "/agents");
  await page.getByRole("link", { name: "Open the request" }).click();
  const request = page.getByRole("region", { name: "Request" });
  await expect(request.getByRole("img", { name: "Met", exact: true })).toHaveCount(7);
  await request.getByRole("button", { name: /approve/i }).click();
  await expect(request).toContainText("Approved");
  await request.getByRole("link", { name: "Its record today" }).click();
  await expect(changes).toContainText("Earned L1");
  await expect(changes).toContainText("Self-approved");
  await expect(page.getByRole("slider", { name: "Trust by day" })).toContainText("Promoted");
  await expect(page.getByRole("region", { name: "Reliability" })).toContainText(/Said \d+% to \d+%/);
  await expect(page.getByRole("region", { name: "Skill" })).toContainText("All regimes");

  await act("Grant a level", "A trial");
  await expect(changes).toContainText("For 20 trading days");
  await act("Demote", "<b>Too soon</b>");
  await expect(changes.getByRole("listitem").first()).toContainText("Demoted to L1");
  await expect(changes).toContainText("<b>Too soon</b>");
});
