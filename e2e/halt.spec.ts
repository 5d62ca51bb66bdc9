import { expect, test } from "@playwright/test";
import { startProduct } from "./support/product";
import { visit } from "./support/screens";
import { startStaffedProduct } from "./support/staffed-product";

test("a halt from a phone survives kill -9, and resuming it takes a reason and a second person", async ({
  browser,
}) => {
  test.slow();
  const product = await startStaffedProduct(browser);
  const stateOfDesk = async () =>
    JSON.parse((await product.cli(["status", "--json"])).stdout).desks.find(({ id }) => id === "one").state;
  await product.addDesk("one");
  await product.nextBuy("one");

  const phone = await product.pageOf("day", { viewport: { width: 390, height: 844 } });
  await visit(phone, "/settings");
  await phone.getByRole("button", { name: "Halt", exact: true }).click();
  await phone.getByRole("button", { name: "Halt everything" }).click();
  await expect(phone.getByRole("dialog")).toContainText("Halted: every desk");

  product.server.child.kill("SIGKILL");
  await product.server.done;
  expect(await stateOfDesk()).toBe("halted");
  const withNoServer = await product.cli(["halt", "--desk", "one", "--symbol", "abc", "--reduce-only"]);
  expect(withNoServer).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Reduce-only: ABC on one.*one is not running/s),
  });
  expect(await product.cli(["halt", "--desk", "two"])).toMatchObject({
    status: 2,
    stderr: "error: There is no desk named two.\n",
  });

  const restarted = await startProduct({ COUNTERSIGN_HOME: product.home });
  const night = await product.pageOf("night", {}, restarted.url);
  await Promise.all([visit(phone, `${restarted.url}/approvals`), visit(night, "/")]);
  await expect(phone.getByText("All done")).toBeVisible();
  await phone.getByRole("button", { name: "Resume…" }).first().click();
  await phone.getByLabel("Why is it safe to resume?").fill("It was a drill");
  await phone.getByRole("button", { name: "Ask to resume" }).click();
  await expect(phone.getByRole("dialog")).toContainText("A second person must countersign");
  expect(await stateOfDesk()).toBe("halted");

  await night.getByRole("button", { name: "Countersign…" }).click();
  await expect(night.getByRole("dialog")).toContainText("It was a drill");
  await night.getByRole("button", { name: "Countersign and resume" }).click();
  await expect(night.getByRole("region", { name: "Halts in force" })).toHaveText(
    /^Reduce-only: ABC on one\. By the host/,
  );
  expect(await stateOfDesk()).toBe("active");

  await Promise.all([phone.close(), night.close()]);
  await product.stop();
  await restarted.stop();
});
