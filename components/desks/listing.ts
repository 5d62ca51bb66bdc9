import type { DeskListing } from "@/server/orchestrator/views/desk-list";

export type { DeskListing };

/** The desk that a screen shows when its address names none. */
export function defaultDesk(desks: DeskListing[]): DeskListing | undefined {
  const open = desks.filter(({ archived }) => !archived);
  return open.find(({ kind }) => kind === "paper") ?? open[0] ?? desks[0];
}

export const DESK_GROUPS = {
  "Live desks": ({ live, archived }) => Boolean(live) && !archived,
  "Paper desks": ({ kind, live, archived }) => kind === "paper" && !live && !archived,
  Backtests: ({ kind, archived }) => kind === "backtest" && !archived,
  Archived: ({ archived }) => archived,
} satisfies Record<string, (desk: DeskListing) => boolean>;
