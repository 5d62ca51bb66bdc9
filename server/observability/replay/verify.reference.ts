import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { GateChecked } from "@/server/governance/gates/events";
import { decisionHistory } from "@/server/observability/graph/history";
import { prepareBacktest, runBacktest } from "@/server/orchestrator/backtest";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { testDatabase } from "@/server/testing/database";
import { readDataFolder } from "@/server/trading/files/read-folder";
import { Market } from "@/server/trading/market/market";
import { lookupIn, policyLoadsFor } from "./policy-sets";
import { rerun } from "./rerun";
import { verifyDecision } from "./verify";

const { db, drop } = await testDatabase();
afterAll(drop);

test("Verify matches on every decision that traded, and an unchanged what-if gives its checks", async () => {
  const path = join(process.env.SHARED_DIR, "market");
  const market = new Market(await readDataFolder(path));
  const config = deskConfigSchema.parse({
    feed: { kind: "folder", path, fingerprint: "" },
    standIn: { escalations: "approve", until: null },
  });
  const desk = await prepareBacktest(db, { name: "real", config }, market);
  expect(await runBacktest(db, desk, market)).toBe("finished");

  const traded = await db.$client`select distinct decision from fills`;
  expect(traded.length).toBeGreaterThan(300);
  for (const { decision } of traded) {
    const { events } = await decisionHistory(db, `real.${decision}`);
    const policyAt = lookupIn(await policyLoadsFor(db, desk, events));
    const { difference, steps } = verifyDecision(events, policyAt);
    expect(difference).toBeUndefined();
    expect(steps.map(({ step }) => step)).toEqual(expect.arrayContaining(["Consensus", "Size", "Gates", "Order"]));

    const { checks, policyVersion } = events.find(GateChecked.is).payload;
    const again = rerun(events, { policy: policyAt(policyVersion) });
    expect(again.steps.at(-1).draft.payload.checks, `real.${decision}`).toEqual(checks);
  }
}, 600_000);
