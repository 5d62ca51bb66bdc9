import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runCli } from "@/server/testing/cli";

const out = mkdtempSync(join(tmpdir(), "countersign-market-"));
afterAll(() => rmSync(out, { recursive: true }));

const generate = (...more) =>
  runCli(["market", "generate", "--out", out, "--symbols", "2", "--years", "1", "--seed", "7", ...more]);

test("a generated folder passes import's check, and is not overwritten by accident", async () => {
  expect(JSON.parse((await generate("--json")).stdout)).toMatchObject({ bars: 756, firstDate: "2015-01-02", edge: 0 });
  const checked = await runCli([
    "import",
    join(out, "bars.csv"),
    "--dry-run",
    "--symbol",
    "spy",
    "--column",
    "close=3",
    "--json",
  ]);
  expect(JSON.parse(checked.stdout).files).toMatchObject([{ rows: 252, skipped: 0, symbols: ["SPY"], interval: "1d" }]);
  expect(await generate()).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
});

test.each([
  [["--edge", "9"], "from 0 to 2"],
  [["--years", "1.5"], "whole number from 1 to 50"],
  [["--symbols", "1000", "--years", "50"], "at most 6000"],
])("%j is refused", async (more, message) => {
  expect(await generate(...more)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
