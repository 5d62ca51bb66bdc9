import type { LimitUse } from "@/server/governance/risk/grade";
import type { DeskSummary, PositionSummary } from "@/server/orchestrator/summary";
import { type Amount, cents, decimal } from "@/server/trading/money";
import { type LessonView, lessonsOf } from "./lessons";

export interface Account extends Pick<DeskSummary, "nav" | "cash" | "freeCash" | "risk"> {
  startCash: Amount;
  profit: Amount;
  /** Largest first. `weight` is a share of NAV, and `gain` is over the cost with fees. */
  positions: (PositionSummary & { weight: number; averageCost: Amount; gain: Amount })[];
  limits: LimitUse[];
  openOrders: number;
  lessons: LessonView[];
}

export function accountOf(summary: DeskSummary, startCash: Amount): Account {
  const { nav, cash, freeCash, risk, limits } = summary;
  const positions = summary.positions.map((position) => ({
    ...position,
    weight: Number(position.value) / Number(nav),
    averageCost: cents(decimal(position.cost).div(position.quantity)),
    gain: cents(decimal(position.value).minus(position.cost)),
  }));
  return {
    nav,
    cash,
    freeCash,
    risk,
    limits,
    startCash,
    profit: cents(decimal(nav).minus(startCash)),
    positions: positions.sort((a, b) => b.weight - a.weight),
    openOrders: summary.orders.length,
    lessons: lessonsOf(summary.memory),
  };
}
