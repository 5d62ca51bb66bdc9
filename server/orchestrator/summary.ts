import { doubts } from "@/server/consensus/doubts";
import { openRequests, waitingTrades } from "@/server/governance/approvals/requests";
import { type Control, controls } from "@/server/governance/controls/controls";
import { accountFacts } from "@/server/governance/gates/facts";
import { executionMode, type Mode } from "@/server/governance/gates/mode";
import { policiesInForce, policyInForce } from "@/server/governance/gates/policy-in-force";
import type { AccountFacts } from "@/server/governance/policy/facts";
import type { LimitUse } from "@/server/governance/risk/grade";
import { standingLimits } from "@/server/governance/risk/standing-limits";
import type { MarketView } from "@/server/trading/market/market";
import type { Day } from "@/server/trading/market/rows";
import { lastPrice, tape } from "@/server/trading/market/tape";
import { type Amount, cents } from "@/server/trading/money";
import { type OpenOrder, openOrders } from "@/server/trading/orders/open-orders";
import { book } from "@/server/trading/portfolio/book";
import { valuation } from "@/server/trading/portfolio/valuation";
import { type ProceduralMemory, proceduralMemory } from "@/server/transactions/memory";
import { Intent } from "@/server/transactions/outcomes";
import type { Agent } from "@/server/workspace/agent";
import { type AgentSummary, agentSummary, isRated, outsideAgents } from "./agent-summary";
import { clockControl } from "./commands";
import type { MeshCounts, Runtime } from "./runtime";

export interface PositionSummary {
  symbol: string;
  sector: string;
  quantity: Amount;
  cost: Amount;
  value: Amount;
  price: number;
  priceAt: number;
}

/** The desk at its last commit, as the console shows it. */
export interface DeskSummary {
  /** Empty before the first trading day. */
  date: Day;
  time: number;
  finished: boolean;
  mode: Mode;
  clock: { paused: boolean; secondsPerDay: number; held: boolean };
  policyVersion: string;
  nav: Amount;
  cash: Amount;
  freeCash: Amount;
  realised: Amount;
  dividends: Amount;
  benchmark: number;
  risk: AccountFacts["risk"];
  ordersToday: number;
  limits: LimitUse[];
  positions: PositionSummary[];
  orders: Omit<OpenOrder, "last">[];
  controls: Control[];
  openRequests: number;
  agents: AgentSummary[];
  /** The instruments whose trades the calibrator sends to a person. */
  parked: string[];
  /** By agent, in wall time. */
  latencyMs: Record<string, number>;
  /** The agents that file orders. */
  filers: string[];
  memory: Pick<ProceduralMemory, "global" | "learned">;
  mesh: MeshCounts;
}

export function summarise(
  runtime: Runtime,
  agents: readonly Agent[],
  market: MarketView,
  finished: boolean,
): DeskSummary {
  const { state, time } = runtime;
  const { date, benchmark } = state.read(tape);
  const { cash, realised, dividends, positions } = state.read(book);
  const { global, learned } = state.read(proceduralMemory);
  const value = valuation(state);
  const account = accountFacts(state, value, time);
  return {
    date,
    time,
    finished,
    benchmark,
    mode: state.read(executionMode).mode,
    clock: { ...state.read(clockControl), held: waitingTrades(state).length > 0 },
    policyVersion: state.read(policyInForce).version,
    nav: cents(value.nav),
    cash: cents(cash),
    freeCash: cents(value.freeCash),
    realised: cents(realised),
    dividends: cents(dividends),
    risk: account.risk,
    ordersToday: account.portfolio.ordersToday,
    limits: standingLimits(policiesInForce(state), account, value, market),
    positions: Object.entries(positions).map(([symbol, { quantity, cost }]) => {
      const { price = 0, at: priceAt = 0 } = lastPrice(state, symbol) ?? {};
      return {
        symbol,
        sector: market.sector(symbol),
        quantity,
        cost: cents(cost),
        value: cents(value.held.get(symbol) ?? 0),
        price,
        priceAt,
      };
    }),
    orders: openOrders(state).map(({ last: _, ...order }) => order),
    controls: state.read(controls).active,
    openRequests: openRequests(state).length,
    agents: [...agents.filter(isRated), ...outsideAgents(state)].map((agent) => agentSummary(agent, state)),
    parked: state.read(doubts).parked,
    latencyMs: runtime.latency.meanMs,
    filers: [...agents.filter(({ publishes }) => publishes.includes(Intent)), ...outsideAgents(state)].map(
      ({ id }) => id,
    ),
    memory: { global, learned },
    mesh: runtime.counts,
  };
}
