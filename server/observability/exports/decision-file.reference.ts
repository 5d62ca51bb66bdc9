import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Notary } from "@/server/observability/audit/notary";
import { verifyStored } from "@/server/orchestrator/verify-stored";
import { backtestJson } from "@/server/testing/backtest";
import { testDatabase } from "@/server/testing/database";
import { checkDecisionFile } from "./decision-file";
import { exportDecision } from "./export-decision";

test("a year on real data verifies, and so does the file of every decision that traded", async () => {
  const { db, url, drop } = await testDatabase();
  onTestFinished(drop);
  const data = join(process.env.SHARED_DIR, "market");
  const { desk, fills } = await backtestJson(["--data", data, "--to", "2014-12-31"], { env: { DATABASE_URL: url } });
  const [report] = await verifyStored(db, { log: desk });
  expect(report).toMatchObject({ state: "verified", signed: report.entries });

  const { key } = await Notary.of(db);
  expect(fills.length).toBeGreaterThan(20);
  for (const { decision } of fills) {
    const file = await exportDecision(db, decision, { id: "host", clearance: "restricted" });
    expect(checkDecisionFile(JSON.parse(JSON.stringify(file)), key)).toMatchObject({ ok: true, decision });
  }
});
