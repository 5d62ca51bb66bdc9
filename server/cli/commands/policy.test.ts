import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "@/server/testing/cli";

const RULE = 'rules:\n  - id: cap\n    effect: deny\n    when: order.side == "buy" && order.notional > 8000\n';

function check(contents: string | Buffer, ...options: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "policy-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "mine.yaml"), contents);
  return runCli(["policy", "check", join(folder, "mine.yaml"), ...options]);
}

test("a valid file is read out in English", async () => {
  const { status, stdout } = await check(RULE);
  expect(status).toBe(0);
  expect(stdout).toContain("cap  Deny a buy when the order's value is more than $8,000.");
});

test("a failed test exits with 1 and still prints the report", async () => {
  const { status, stdout } = await check(`${RULE}tests:\n  - { name: small, expect: deny }`, "--json");
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, tests: [{ name: "small", passed: false, verdict: "allow" }] });
});

test.each([
  ['"buy"', '"byu"', /4:25: .*did you mean "buy"\?/],
  ["notional", "notionl", /4:34: .*did you mean order.notional\?/],
  ["8000", '"big"', /4:\d+: /],
  [/when: .*/, "when: order.notional + 1", /4:11: A condition/],
  ["deny", "ban", /3:13: Unknown effect/],
  ["effect", "efect", /3:5: Unknown key/],
  [/$/, "  - { id: cap, effect: deny, when: order.notional < 1 }", /5:11: Duplicate id/],
  [/when: .*/, 'when: order.symbol.matches("A")', /4:24: matches\(\)/],
])("%s as %s exits with 2 and names the place", async (from, to, refusal) => {
  const { status, stdout, stderr } = await check(RULE.replace(from, to), "--json");
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(new RegExp(`^error: .*mine\\.yaml:${refusal.source}`));
});

test("a file that is missing or not UTF-8 exits with 2", async () => {
  expect(await runCli(["policy", "check", "absent.yaml"])).toMatchObject({
    status: 2,
    stderr: "error: absent.yaml: There is no such file.\n",
  });
  const { status, stderr } = await check(Buffer.from(`\uFEFF${RULE}`, "utf16le"));
  expect(status).toBe(2);
  expect(stderr).toMatch(/utf-8/i);
});
