import { defineProjection } from "@/server/mesh/projection";
import type { Day } from "@/server/trading/market/rows";
import type { Amount } from "@/server/trading/money";
import { OrderFilled } from "@/server/trading/orders/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Attested, type Case, Graded, type Motion } from "./events";

/** A record is bounded, so that neither a search nor a snapshot grows with the desk's age. */
const MAX_CASES = 2_000;

export type Sum = [total: number, count: number];

export interface StrategyRecord {
  cases: [score: number, setup: number[]][];
  byRegime: Record<string, Sum>;
  byPeer: Record<string, Sum>;
}

type Backing = Case & { alongside: string[] };

interface ArenaRecords {
  /** By decision, until it closes. */
  motions: Record<number, Motion>;
  /** Who voted for the shares that the desk holds, or is just selling. */
  holdings: Record<string, { since: Day; buy: Record<string, Backing>; sell: Record<string, Backing> }>;
  /** The realised profit that has been attested. */
  realised: Amount;
  strategies: Record<string, StrategyRecord>;
}

function addTo(sums: Record<string, Sum>, key: string, score: number): void {
  const [total, count] = sums[key] ?? [0, 0];
  sums[key] = [total + score, count + 1];
}

export const arenaRecords = defineProjection<ArenaRecords>(
  "arena-records",
  () => ({ motions: {}, holdings: {}, realised: "0", strategies: {} }),
  (on) => [
    on(Graded, ({ motions }, { decision, payload }) => {
      motions[decision ?? 0] = payload;
    }),
    on(DecisionClosed, ({ motions }, { decision }) => {
      delete motions[decision ?? 0];
    }),
    on(OrderFilled, ({ motions, holdings }, { decision, payload: { symbol, side, date } }) => {
      const holding = holdings[symbol] ?? { since: date, buy: {}, sell: {} };
      holdings[symbol] = holding;
      const motion = motions[decision ?? 0];
      if (!motion) return;
      const { regime, setup, sides } = motion;
      const backers = sides.find((backed) => backed.side === side)?.backers ?? [];
      for (const id of backers)
        holding[side][id] ??= { regime, setup, alongside: backers.filter((other) => other !== id) };
    }),
    on(Attested, (records, { subject, payload: { realised, isSoldOut, backers } }) => {
      records.realised = realised;
      const holding = records.holdings[subject ?? ""];
      if (holding) holding.sell = {};
      if (isSoldOut) delete records.holdings[subject ?? ""];
      for (const { strategy, score, setup, regime, alongside } of backers) {
        const record = records.strategies[strategy] ?? { cases: [], byRegime: {}, byPeer: {} };
        records.strategies[strategy] = record;
        if (record.cases.push([score, setup]) > MAX_CASES) record.cases = record.cases.slice(-MAX_CASES / 2);
        addTo(record.byRegime, regime, score);
        for (const peer of alongside) addTo(record.byPeer, peer, score);
      }
    }),
  ],
);
