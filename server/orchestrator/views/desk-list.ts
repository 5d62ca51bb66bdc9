import type { Database } from "@/db/client";
import type { Mode } from "@/server/governance/gates/mode";
import { type DeskRecord, type DeskStatus, listDesks, statusOf } from "@/server/orchestrator/registry";
import type { Day } from "@/server/trading/market/rows";
import { type Amount, cents } from "@/server/trading/money";

export interface DeskListing extends Pick<DeskRecord, "name" | "kind"> {
  /** Null on the user's own data. */
  simulated: { edge: number; seed: number; symbols: number } | null;
  status: DeskStatus;
  archived: boolean;
  mode: Mode;
  /** Null before the first trading day. */
  date: Day | null;
  startCash: Amount;
  nav: Amount;
  /** What 1 put into the benchmark at the desk's first close is worth. */
  benchmark: number;
  openRequests: number;
}

export async function listingOf(db: Database, desk: DeskRecord): Promise<DeskListing> {
  const { name, kind, config, summary } = desk;
  const { feed } = config;
  return {
    name,
    kind,
    simulated: feed.kind === "simulated" ? { edge: feed.edge, seed: feed.seed, symbols: feed.symbols } : null,
    status: await statusOf(db, desk),
    archived: desk.archivedAt !== null,
    mode: summary?.mode ?? config.mode,
    date: summary?.date || null,
    startCash: cents(config.startCash),
    nav: summary?.nav ?? cents(config.startCash),
    benchmark: summary?.benchmark ?? 1,
    openRequests: summary?.openRequests ?? 0,
  };
}

/** Every desk, oldest first. */
export async function deskListings(db: Database): Promise<DeskListing[]> {
  return Promise.all((await listDesks(db)).map((desk) => listingOf(db, desk)));
}
