import { and, desc, eq, lt } from "drizzle-orm";
import type { Database } from "@/db/client";
import { attributions, closedTrades } from "@/db/schema/attribution";
import { experiments } from "@/db/schema/experiments";
import { deskToRate } from "@/server/api/agents/roster";
import type { Person } from "@/server/auth/people";
import { clears } from "@/server/mesh/classification";
import type { PayloadOf } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { type Credible, credible, graphSchema, ranked } from "@/server/observability/attribution/graph";
import { ExperimentStarted, type ExperimentState } from "@/server/observability/experiments/events";
import { barFor } from "@/server/observability/experiments/trial";
import { CountersignError } from "@/server/platform/errors";
import { REGIMES, type Regime } from "@/server/trading/market/regime";
import type { Signal } from "@/server/trading/signal-names";

const PAGE_SIZE = 15;
const EXPERIMENTS_SHOWN = 50;

export interface AttributionView {
  time: number;
  setups: number;
  regimes: { regime: Regime; setups: number }[];
  /** Surest first. */
  signals: { signal: Signal; overall: Credible; byRegime: Record<Regime, Credible> }[];
}

export async function attributionOf(db: Database, person: Person, name: string): Promise<AttributionView | null> {
  const desk = await deskToRate(db, person, name);
  const [row] = await db
    .select()
    .from(attributions)
    .where(eq(attributions.desk, desk.id))
    .orderBy(desc(attributions.seq))
    .limit(1);
  if (!row) return null;
  const graph = graphSchema.parse(row.graph);
  return {
    time: row.time,
    setups: graph.setups,
    regimes: REGIMES.map((regime) => ({ regime, setups: graph.regimes[regime].setups })),
    signals: ranked(graph).map((signal) => {
      const spread = graph.spreads[signal];
      const byRegime = REGIMES.map((regime) => [regime, credible(graph.regimes[regime].effects[signal], spread)]);
      return { signal, overall: credible(graph.overall[signal], spread), byRegime: Object.fromEntries(byRegime) };
    }),
  };
}

export type ClosedTrade = Omit<typeof closedTrades.$inferSelect, "desk" | "decision"> & { decision: string };

export async function closedTradesOf(
  db: Database,
  person: Person,
  { desk: name, cursor }: { desk: string; cursor?: number },
): Promise<{ trades: ClosedTrade[]; next: number | undefined }> {
  if (!clears(person.clearance, "confidential"))
    throw new CountersignError("forbidden", "To see trades you need confidential clearance.");
  const desk = await deskToRate(db, person, name);
  const rows = await db
    .select()
    .from(closedTrades)
    .where(and(eq(closedTrades.desk, desk.id), cursor ? lt(closedTrades.seq, cursor) : undefined))
    .orderBy(desc(closedTrades.seq))
    .limit(PAGE_SIZE + 1);
  const trades = rows
    .slice(0, PAGE_SIZE)
    .map(({ desk: _, ...row }) => ({ ...row, decision: formatId(name, row.decision) }));
  return { trades, next: rows.length > PAGE_SIZE ? trades.at(-1)?.seq : undefined };
}

export interface ExperimentView extends Omit<typeof experiments.$inferSelect, "desk" | "plan" | "state"> {
  plan: Omit<PayloadOf<typeof ExperimentStarted>, "by">;
  state: ExperimentState;
  /** The evidence that a variant must reach. */
  bar: number;
}

export async function experimentsOf(
  db: Database,
  person: Person,
  name: string,
): Promise<{ experiments: ExperimentView[]; isOpen: boolean }> {
  const desk = await deskToRate(db, person, name);
  const rows = await db
    .select()
    .from(experiments)
    .where(eq(experiments.desk, desk.id))
    .orderBy(desc(experiments.seq))
    .limit(EXPERIMENTS_SHOWN);
  return {
    isOpen: desk.kind === "paper" && !desk.archivedAt && desk.config.template === "council",
    experiments: rows.map(({ desk: _, ...row }) => {
      const { by: _by, ...plan } = ExperimentStarted.schema.parse(row.plan);
      return { ...row, plan, state: row.state as ExperimentState, bar: barFor(plan.alpha, plan.variants.length) };
    }),
  };
}
