// Whether traders on a slow model wait for each other, and what the product itself adds to a cycle.
// npm run bench -- traders

import { median, quantile } from "simple-statistics";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { deskConfigSchema } from "@/server/orchestrator/config";
import type { Desk } from "@/server/orchestrator/desk";
import { TRADER_DESKS } from "@/server/orchestrator/desks/traders";
import { loadMarket } from "@/server/orchestrator/feeds";
import { holdDesk } from "@/server/orchestrator/hold-desk";
import { createDesk, deskNamed } from "@/server/orchestrator/registry";
import { runCounts } from "@/server/orchestrator/runs/counts";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { onModel } from "./support/on-model";
import { withScratchHome } from "./support/scratch";

const SLOW_CALL_MS = 2_000;
const CALLS_A_CYCLE = 2;
const CYCLES = 60;
const WARM_UP_CYCLES = 10;
const GOAL_MS = 50;
const FEED = { kind: "simulated", symbols: 22, start: "2013-01-01", days: 800, seed: 1, edge: 1 } as const;

/** From the week's first close until its order is at the broker and everything is committed. */
async function timeCycle(desk: Desk): Promise<number> {
  await desk.settle();
  for (;;) {
    const started = performance.now();
    await desk.step();
    const isCycle = desk.hasMail;
    await desk.settle();
    await desk.commit();
    if (isCycle) return performance.now() - started;
  }
}

async function timeCycles(db: Database, name: string, template: string, cycles: number): Promise<number[]> {
  const standIn = { escalations: "approve", until: null };
  const config = deskConfigSchema.parse({ template, feed: FEED, from: "2014-01-06", standIn });
  const record = required(await createDesk(db, { name, kind: "backtest", config }), "free name");
  const times = await holdDesk(db, record, await loadMarket(FEED, db), async (desk) => {
    const taken: number[] = [];
    while (taken.length < cycles) taken.push(await timeCycle(desk));
    return taken;
  });
  const { completed, lastFailure } = await runCounts(db, await deskNamed(db, name));
  if (completed !== cycles) throw new Error(`${name} completed ${completed} of ${cycles} runs. ${lastFailure}`);
  return times;
}

await withScratchHome(async (home, url) => {
  Object.assign(process.env, { COUNTERSIGN_HOME: home, DATABASE_URL: url });
  const db = await openDatabase(url);
  const instant = (await onModel(db, 0, () => timeCycles(db, "instant", "value", WARM_UP_CYCLES + CYCLES))).slice(
    WARM_UP_CYCLES,
  );
  const [one, four] = await onModel(db, SLOW_CALL_MS, async () => {
    const together = async (prefix: string, templates: string[]): Promise<number> => {
      const started = performance.now();
      await Promise.all(templates.map((template) => timeCycles(db, `${prefix}-${template}`, template, 1)));
      return performance.now() - started;
    };
    return [await together("one", ["value"]), await together("four", Object.keys(TRADER_DESKS))] as const;
  });
  await closeDatabase(db);

  console.table({ "one trader": { ms: Math.round(one) }, "four traders": { ms: Math.round(four) } });
  console.log(
    `At ${CALLS_A_CYCLE} calls of ${SLOW_CALL_MS} ms a cycle, four take ${round(four / one, 2)}× the time of one.`,
  );
  console.log(
    `On a model that answers at once, a cycle with an order takes ${round(median(instant), 1)} ms at the median and ` +
      `${round(quantile(instant, 0.95), 1)} ms at the 95th percentile. The goal is under ${GOAL_MS} ms.`,
  );
});
