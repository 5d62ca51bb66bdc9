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

const FEED = { kind: "simulated", symbols: 22, start: "2013-01-01", days: 250, seed: 1, edge: 1 } as const;
const DESKS = ["council", "arena", "swarm"];
/** The desks take turns, and each one's best round counts, so that a busy moment or a cold start hurts none. */
const ROUNDS = 3;

type Figures = Record<"decisions" | "events" | "fills" | "perSecond", number>;

await withScratchHome(async (home, url) => {
  Object.assign(process.env, { COUNTERSIGN_HOME: home, DATABASE_URL: url });
  const db = await openDatabase(url);
  const market = await loadMarket(FEED, db);

  async function measure(template: string, name: string): Promise<Figures> {
    const config = deskConfigSchema.parse({ template, feed: FEED, standIn: { escalations: "approve", until: null } });
    const desk = required(await createDesk(db, { name, kind: "backtest", config }), "free name");
    const started = performance.now();
    await runBacktest(db, desk, market);
    const seconds = (performance.now() - started) / 1000;
    const { decisions, events, fills } = await backtestReport(db, name);
    return { decisions, events, fills: fills.length, perSecond: Math.round(decisions / seconds) };
  }

  const best: Record<string, Figures> = {};
  for (let turn = 1; turn <= ROUNDS; turn++) {
    for (const template of DESKS) {
      const figures = await measure(template, `${template}-${turn}`);
      if (figures.perSecond > (best[template]?.perSecond ?? 0)) best[template] = figures;
    }
  }
  await closeDatabase(db);

  const council = required(best.council, "council").perSecond;
  const rows = Object.entries(best).map(([desk, figures]) => [
    desk,
    { ...figures, ratio: round(figures.perSecond / council, 2) },
  ]);
  console.table(Object.fromEntries(rows));
});
