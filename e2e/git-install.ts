// Each of these installs every package and builds, so they run apart from the rest: npm run test:install
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expectNoSecrets, expectToWork, run, test } from "./support/installing";

const WAYS = [
  { name: "global", options: ["--global", "--prefix", "."], modules: "lib/node_modules", programs: "bin" },
  { name: "local", options: [], modules: "node_modules", programs: "node_modules/.bin" },
];

for (const { name, options, modules, programs } of WAYS) {
  test(`a ${name} install from a git URL serves and backtests`, async ({ scratch, checkout, page }) => {
    test.setTimeout(15 * 60_000);
    await run(checkout, "git", "init");
    await run(checkout, "git", "add", "--force", ".");
    await run(checkout, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test");
    writeFileSync(join(scratch, "package.json"), "{}");
    await run(scratch, "npm", "install", ...options, `git+file://${checkout}`);
    rmSync(checkout, { recursive: true });

    const npmCache = (await run(scratch, "npm", "config", "get", "cache")).stdout.trim();
    expectNoSecrets(join(scratch, modules, "countersign"), npmCache);
    await expectToWork(scratch, programs, page);
  });
}
