import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { intents } from "@/db/schema/policies";
import { parseBundle } from "@/server/governance/policy/bundle";
import { retrialUnder } from "@/server/governance/policy/retrial";
import { prepareBacktest, runBacktest } from "@/server/orchestrator/backtest";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { folderFeed } from "@/server/orchestrator/feeds";
import { testDatabase } from "@/server/testing/database";
import { previewImpact } from "./preview";
import { publishedVersion } from "./versions";

test("the unchanged policy changes no verdict of a whole backtest", { timeout: 300_000 }, async () => {
  const { db, drop } = await testDatabase();
  onTestFinished(drop);
  const { feed, market } = await folderFeed(join(process.env.SHARED_DIR, "market"));
  const config = deskConfigSchema.parse({ feed, standIn: { escalations: "approve", until: null } });
  expect(await runBacktest(db, await prepareBacktest(db, { config }, market), market)).toBe("finished");

  const { number: against, files } = await publishedVersion(db);
  const stored = await db.select().from(intents);
  const context = { db, signal: new AbortController().signal, report() {} };
  const preview = (draft) => previewImpact({ files: draft, against, desk: null, clearance: "restricted" }, context);
  expect(await preview(files)).toMatchObject({ intents: stored.length, trades: 0, dollars: "0.00", changed: [] });

  // The preview compares two trials, so this shows that its starting point is what the gate really said.
  const judge = retrialUnder(parseBundle(files));
  expect(new Set(stored.map(({ verdict }) => verdict)).size).toBeGreaterThan(1);
  expect(stored.map((intent) => judge(intent).verdict)).toEqual(stored.map(({ verdict }) => verdict));

  const source =
    'rules: [{ id: cap, effect: deny, when: order.side == "buy" && position.valueAfter / portfolio.nav > 0.08 }]';
  const over = stored.filter(
    ({ facts: { order, position, portfolio }, verdict }) =>
      order.side === "buy" && position.valueAfter / portfolio.nav > 0.08 && verdict !== "deny",
  );
  expect(over.length).toBeGreaterThan(0);
  expect(await preview([...files, { name: "cap", source }])).toMatchObject({ trades: over.length });
});
