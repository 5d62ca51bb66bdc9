import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { promisify } from "node:util";
import { test as base, expect, type Page } from "@playwright/test";
import { projectRoot } from "@/server/platform/project-root";
import { releaseVersion } from "@/server/platform/version";
import { signIn } from "./fixtures";
import { startProduct } from "./product";
import { press, region, visit } from "./screens";

const NOT_COPIED = /(^|\/)node_modules$|^(\.git$|\.next|dist$|test-results$)/;
const SECRET_FILES = [".env", ".env.production", "policies/.env", "docs/examples/agent.key", "home/keys/audit.key"];
const SECRET = randomUUID();

export function run(cwd: string, program: string, ...args: string[]) {
  return promisify(execFile)(program, args, { cwd, maxBuffer: Number.POSITIVE_INFINITY });
}

interface Fixtures {
  scratch: string;
  /** A copy of this checkout's sources, with secrets lying about in it. */
  checkout: string;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const scratch = mkdtempSync(join(tmpdir(), "countersign-install-"));
    await use(scratch);
    await run(scratch, "chmod", "-R", "u+w", ".");
    rmSync(scratch, { recursive: true });
  },
  checkout: async ({ scratch }, use) => {
    const checkout = join(scratch, "checkout");
    const root = projectRoot();
    cpSync(root, checkout, { recursive: true, filter: (path) => !NOT_COPIED.test(relative(root, path)) });
    for (const file of SECRET_FILES.map((name) => join(checkout, name))) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, `NEXT_PUBLIC_PLANTED=${SECRET}\n`);
    }
    await use(checkout);
  },
});

/** Searches every file for the planted secret, the keys that Next.js makes for a build, and the folder of the build. */
export function expectNoSecrets(installed: string, builtIn: string) {
  const files = readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !relative(installed, entry.parentPath).startsWith("node_modules"))
    .map((entry) => join(entry.parentPath, entry.name));
  const leaks = files.filter((file) => {
    const text = readFileSync(file, "latin1");
    const hasKey = /(previewMode\w+|encryptionKey)\\?"?: ?\\?"[\w+/=]{32}/.test(text);
    return hasKey || text.includes(SECRET) || text.includes(`"${builtIn}`) || file.endsWith(".map");
  });
  expect(files).toContain(join(installed, "dist", "countersign.js"));
  expect(leaks).toEqual([]);
}

/** With the install read-only and only Node on PATH: serves, signs in, and backtests by command and as a job. */
export async function expectToWork(scratch: string, programs: string, page: Page) {
  symlinkSync(process.execPath, join(scratch, programs, "node"));
  await run(scratch, "chmod", "-R", "a-w", ".");
  const product = await startProduct({ PATH: join(scratch, programs) }, "countersign");
  try {
    expect((await product.cli(["--version"])).stdout).toBe(`${releaseVersion()}\n`);
    const data = await product.generateMarket("data/small", { symbols: 2, years: 1, seed: 1 });
    const backtest = await product.cli(["backtest", "--data", data, "--json"]);
    expect(JSON.parse(backtest.stdout)).toMatchObject({ decisions: 504 });

    const failed: string[] = [];
    page.on("response", (response) => response.status() >= 400 && failed.push(response.url()));
    await signIn(page.request, product.url, await product.addPerson("owner@example.com", ["operator"]));
    await visit(page, `${product.url}/desks`);
    expect(await page.evaluate(() => document.fonts.load("1em 'Inter Variable'"))).not.toHaveLength(0);
    await expect(await page.request.get(`${product.url}/icon.svg`)).toBeOK();

    await press(page, "New backtest");
    await page.getByRole("radio", { name: "Data folder" }).click();
    await page.getByLabel("Folder", { exact: true }).selectOption("small");
    await press(page, "Start backtest");
    await expect(region(page, "Result")).toContainText("504 decisions", { timeout: 60_000 });
    expect(failed).toEqual([]);
  } finally {
    await product.stop();
  }
}
