import { cpSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { copyRuntimePackages } from "@/server/cli/setup/install.js";
import { projectRoot } from "@/server/platform/project-root";
import { expectNoSecrets, expectToWork, run, test } from "./support/installing";

test("the package holds no secrets, and serves and backtests outside the checkout", async ({
  scratch,
  checkout,
  page,
}) => {
  test.slow();
  cpSync(join(projectRoot(), "dist"), join(checkout, "dist"), { recursive: true });
  symlinkSync(join(projectRoot(), "node_modules"), join(checkout, "node_modules"));
  const offline = ["--offline", "--cache", join(scratch, "cache")];
  const packed = await run(checkout, "npm", "pack", ...offline, "--json", "--pack-destination", scratch);
  expect(packed.stderr, "packing reuses a build of the same sources").not.toMatch(/Installing|Building/);
  rmSync(checkout, { recursive: true });

  // With these in place, the install needs no registry.
  copyRuntimePackages(scratch);
  writeFileSync(join(scratch, "package.json"), "{}");
  await run(scratch, "npm", "install", ...offline, "--ignore-scripts", `./${JSON.parse(packed.stdout)[0].filename}`);

  expectNoSecrets(join(scratch, "node_modules", "countersign"), projectRoot());
  await expectToWork(scratch, "node_modules/.bin", page);
});
