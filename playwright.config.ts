import { defineConfig } from "@playwright/test";
import { findBrowser } from "./server/cli/setup/browser.js";

// Set once and inherited by the workers, so that runs side by side keep their results apart.
process.env.E2E_RESULTS ??= `test-results/run-${process.pid}`;
process.env.CHROME_PATH ??= (await findBrowser()) ?? "";

/** About half of the suite's time. None of these uses the shared product. */
const SECOND_LANE =
  /\b(approvals|halt|oidc|outages|package|people|permissions|policies|serve|several-machines|sign-in)\.spec\.ts/;

export default defineConfig({
  testDir: "e2e",
  testMatch: process.env.E2E_FILES ?? "*.spec.ts",
  outputDir: process.env.E2E_RESULTS,
  // Each worker runs a whole product: a server, its desks and a Postgres.
  workers: 2,
  // Fixed lanes, so that the tests which share a product always meet it in the same order.
  projects: [
    { name: "first", grepInvert: SECOND_LANE, workers: 1 },
    { name: "second", grep: SECOND_LANE, workers: 1 },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // These only end a test that has failed, so they leave room for a slow or busy machine.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: { executablePath: process.env.CHROME_PATH || undefined },
    screenshot: "only-on-failure",
  },
});
