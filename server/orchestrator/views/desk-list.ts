import type { Database } from "@/db/client";
import type { Mode } from "@/server/governance/gates/mode";
import type { Classification } from "@/server/mesh/classification";
import type { LiveFeed } from "@/server/orchestrator/config";
import { desksWithWriter } from "@/server/orchestrator/manage/open-desk";
import { type DeskRecord, type DeskStatus, listDesks, statusOf } from "@/server/orchestrator/registry";
import type { Day } from "@/server/trading/market/rows";
import { type Amount, cents } from "@/server/trading/money";
import { seesAccounts } from "./clearance";

export interface DeskListing extends Pick<DeskRecord, "name" | "kind"> {
  template: string;
  /** Null on the user's own data. */
  simulated: { edge: number; seed: number; symbols: number } | null;
  live: LiveFeed | null;
  status: DeskStatus;
  archived: boolean;
  /** Some process is its writer now. */
  running: boolean;
  mode: Mode;
  /** Null before the first trading day. */
  date: Day | null;
  /** Returns are since the desk began. Null for a reader who is not cleared for accounts. */
  figures: { nav: Amount; return: number; buyAndHold: number } | null;
}

export async function listingOf(
  db: Database,
  desk: DeskRecord,
  clearance: Classification,
  writers: Set<number>,
): Promise<DeskListing> {
  const { name, kind, config, summary } = desk;
  const { feed } = config;
  const nav = summary?.nav ?? cents(config.startCash);
  return {
    name,
    kind,
    template: desk.config.template,
    simulated: feed.kind === "simulated" ? { edge: feed.edge, seed: feed.seed, symbols: feed.symbols } : null,
    live: feed.kind === "live" ? feed : null,
    status: await statusOf(db, desk),
    archived: desk.archivedAt !== null,
    running: writers.has(desk.id),
    mode: summary?.mode ?? config.mode,
    date: summary?.date || null,
    figures: seesAccounts(clearance)
      ? { nav, return: Number(nav) / Number(config.startCash) - 1, buyAndHold: (summary?.benchmark ?? 1) - 1 }
      : null,
  };
}

/** Every desk, oldest first. */
export async function deskListings(db: Database, clearance: Classification): Promise<DeskListing[]> {
  const writers = await desksWithWriter(db);
  return Promise.all((await listDesks(db)).map((desk) => listingOf(db, desk, clearance, writers)));
}
