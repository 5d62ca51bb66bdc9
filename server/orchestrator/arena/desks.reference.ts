import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { verifyStoredDecision } from "@/server/observability/replay/verify-stored";
import { deskNamed } from "@/server/orchestrator/registry";
import { backtestJson, booksFrom } from "@/server/testing/backtest";
import { testDatabase } from "@/server/testing/database";
import { removeHome, scratchHome } from "@/server/testing/scratch-home";
import { readDataFolder } from "@/server/trading/files/read-folder";
import { deskStatistics } from "./statistics";

const folder = join(process.env.SHARED_DIR, "market");
const { bars } = await readDataFolder(folder);
const home = scratchHome();
const { db, url, drop } = await testDatabase();
afterAll(async () => {
  await drop();
  await removeHome(home);
});

test.each(["arena", "swarm"])(
  "the %s trades real data with balanced books, and its trades verify",
  async (desk) => {
    const args = ["--data", folder, "--desk", desk, "--name", desk, "--to", "2014-12-31"];
    const report = await backtestJson(args, { env: { COUNTERSIGN_HOME: home, DATABASE_URL: url } });
    const { lowestCash, ...books } = booksFrom(
      report,
      (symbol) => bars.findLast((bar) => bar.symbol === symbol && bar.date <= report.to).close,
    );
    expect(report).toMatchObject(books);
    expect(lowestCash).toBeGreaterThanOrEqual(0);
    expect(new Set(report.fills.map(({ side }) => side)).size).toBe(2);
    expect(report.results["agent-failed"]).toBeUndefined();
    expect((await deskStatistics(db, await deskNamed(db, desk))).audit["fill-differs"]).toBeUndefined();
    for (const { decision } of report.fills.slice(-40))
      expect(await verifyStoredDecision(db, { clearance: "restricted" }, decision)).toMatchObject({ match: true });
  },
  120_000,
);
