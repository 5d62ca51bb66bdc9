// One decision alone, from its input to its commit, beside the peers with one decision in flight.
import { median, quantile } from "simple-statistics";
import type { Database } from "@/db/client";
import { closeDatabase, openDatabase } from "@/db/connect";
import { fastForward, prepareBacktest } from "@/server/orchestrator/backtest";
import { deskConfigSchema } from "@/server/orchestrator/config";
import type { Desk } from "@/server/orchestrator/desk";
import { loadMarket } from "@/server/orchestrator/feeds";
import { holdDesk } from "@/server/orchestrator/hold-desk";
import { required } from "@/server/platform/errors";
import { round } from "@/server/platform/numbers";
import { paperBroker } from "@/server/trading/brokers/paper";
import { paperLedger } from "@/server/trading/brokers/paper-ledger";
import { replaySession } from "@/server/trading/market/replay";
import { PEERS, runPeer } from "./support/peers";
import { withScratchHome } from "./support/scratch";

const HISTORY_DAYS = 500;
const TIMED_DAYS = 150;

/** A council with two years behind it. Each decision then gets a commit of its own. */
async function timeDecisions(db: Database): Promise<number[]> {
  const config = deskConfigSchema.parse({
    feed: { kind: "simulated", symbols: 22, start: "2018-01-02", days: HISTORY_DAYS + TIMED_DAYS, seed: 11, edge: 1 },
    standIn: { escalations: "approve", until: null },
  });
  const market = await loadMarket(config.feed, db);
  const record = await prepareBacktest(db, { config }, market);
  const times: number[] = [];

  async function timeDay(desk: Desk, day: string): Promise<void> {
    const { open, close, triggers } = replaySession(market, day, config.seed);
    desk.take(open);
    desk.takeReports(await paperBroker(paperLedger(db, record.id), market, () => day).reports(), close.time);
    desk.take(close);
    await desk.commit();
    for (const trigger of triggers) {
      const began = performance.now();
      desk.take(trigger);
      await desk.commit();
      times.push(performance.now() - began);
    }
    await desk.settle();
  }

  await holdDesk(db, record, market, async (desk) => {
    await fastForward(desk, (next) => next < required(market.sessions[HISTORY_DAYS], "day"));
    while (desk.nextDay) await timeDay(desk, desk.nextDay);
  });
  return times;
}

await withScratchHome(async (home, url) => {
  Object.assign(process.env, { COUNTERSIGN_HOME: home, DATABASE_URL: url });
  const peers = Object.keys(PEERS).map((name) => ({ name, medianMs: runPeer(name, 1, url).medianMs }));
  const db = await openDatabase(url);
  const times = await timeDecisions(db).finally(() => closeDatabase(db));

  const own = { name: "countersign", medianMs: median(times) };
  console.table(Object.fromEntries([...peers, own].map(({ name, medianMs }) => [name, { ms: round(medianMs, 2) }])));
  const share = own.medianMs / Math.min(...peers.map(({ medianMs }) => medianMs));
  const slow = round(quantile(times, 0.95), 2);
  console.log(
    `${round(share, 2)}× the fastest peer's median, over ${times.length} decisions. 95% took under ${slow} ms.`,
  );
});
