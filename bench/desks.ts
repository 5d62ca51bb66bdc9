// Decisions a second on the arena and the swarm, beside the council's on the same market.
// npm run bench -- desks
import { closeDatabase, openDatabase } from "@/db/connect";
import { runBacktest } from "@/server/orchestrator/backtest";
import { backtestReport } from "@/server/orchestrator/backtest-report";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { loadMarket } from "@/server/orchestrator/feeds";
import { createDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { withScratchHome } from "./support/scratch";

const FEED = { kind: "simulated", symbols: 22, start: "2013-01-01", days: 750, seed: 1, edge: 1 } as const;
const WARM_UP_TO = "2013-06-30";

await withScratchHome(async (home, url) => {
  Object.assign(process.env, { COUNTERSIGN_HOME: home, DATABASE_URL: url });
  const db = await openDatabase(url);
  const market = await loadMarket(FEED, db);

  async function measure(
    template: string,
    to?: string,
  ): Promise<Record<"decisions" | "events" | "fills" | "perSecond", number>> {
    const name = to ? `warm-${template}` : template;
    const config = deskConfigSchema.parse({
      template,
      feed: FEED,
      to,
      standIn: { escalations: "approve", until: null },
    });
    const desk = required(await createDesk(db, { name, kind: "backtest", config }), "free name");
    const started = performance.now();
    await runBacktest(db, desk, market);
    const seconds = (performance.now() - started) / 1000;
    const { decisions, events, fills } = await backtestReport(db, name);
    return { decisions, events, fills: fills.length, perSecond: Math.round(decisions / seconds) };
  }

  for (const template of ["council", "arena", "swarm"]) await measure(template, WARM_UP_TO);
  const rows = { council: await measure("council"), arena: await measure("arena"), swarm: await measure("swarm") };
  await closeDatabase(db);

  console.table(rows);
  for (const desk of ["arena", "swarm"] as const)
    console.log(
      `The ${desk} makes ${round(rows[desk].perSecond / rows.council.perSecond, 2)}× the council's decisions a second.`,
    );
});
