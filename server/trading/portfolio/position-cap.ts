import type { StateReader } from "@/server/mesh/projection";
import { lastPrice } from "@/server/trading/market/tape";
import { recall } from "@/server/transactions/memory";
import { book, positionIn } from "./book";

export const REBALANCE = "rebalance";

/** The share of NAV past which a position is trimmed. The desk's policy sets it. */
export function positionCap(state: StateReader): number {
  const setting = { key: "position-cap", initial: 0.25, min: 0, max: 1 };
  return recall(state, { id: "risk", space: "risk" }, setting).value;
}

/** A position's share of NAV as last marked. */
export function weightOf(state: StateReader, symbol: string): number {
  const quantity = Number(positionIn(state, symbol)?.quantity ?? 0);
  return (quantity * (lastPrice(state, symbol)?.price ?? 0)) / Number(state.read(book).nav);
}
