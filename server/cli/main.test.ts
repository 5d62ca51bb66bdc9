import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "@/server/testing/cli";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";

test("help succeeds and lists the commands", async () => {
  const { status, stdout } = await runCli(["--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/serve.*stop/s);
});

test.each([[["launch"]], [["stop", "--force"]], [["serve", "--port", "http", "--json"]]])(
  "bad usage exits with 2 and leaves standard output empty: %j",
  async (args) => {
    const { status, stdout, stderr } = await runCli(args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^error: /);
  },
);

test("a home that cannot be written gets one line", async () => {
  const parent = scratchHome();
  onTestFinished(() => removeHome(parent));
  writeFileSync(join(parent, "file"), "");
  const env = { COUNTERSIGN_HOME: join(parent, "file", "home") };
  const { status, stderr } = await runCli(["serve", "--port", "0"], { env });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: Cannot write to .*COUNTERSIGN_HOME.*\n$/);
});

test("a backup of a mistyped home is refused, and makes nothing there", async () => {
  const parent = scratchHome();
  onTestFinished(() => removeHome(parent));
  const env = { COUNTERSIGN_HOME: join(parent, "mistyped"), DATABASE_URL: undefined };
  const refusal = await runCli(["backup", "--out", join(parent, "backup.zip")], { env });
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining("no install to back up") });
  expect(readdirSync(parent)).toEqual([]);
});
