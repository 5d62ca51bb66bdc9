import type { Database } from "@/db/client";
import type { Classification } from "@/server/mesh/classification";
import type { DeskConfig } from "@/server/orchestrator/config";
import { backtestJob } from "@/server/orchestrator/jobs/backtest-job";
import { type Job, latestJob } from "@/server/orchestrator/jobs/jobs";
import { desksWithWriter } from "@/server/orchestrator/manage/open-desk";
import type { DeskRecord } from "@/server/orchestrator/registry";
import type { DeskSummary } from "@/server/orchestrator/summary";
import { clamp } from "@/server/platform/numbers";
import { addDays, daysBetween, nextTradingDay } from "@/server/trading/market/calendar";
import { MarketClosed, Quoted } from "@/server/trading/market/events";
import { cents } from "@/server/trading/money";
import { type Account, accountOf } from "./account";
import { seesAccounts } from "./clearance";
import { type DeskListing, listingOf } from "./desk-list";
import { recentEvents } from "./recent-events";

interface DeskDetail extends DeskListing, Pick<DeskRecord, "createdAt"> {
  config: DeskConfig;
  /** These are null before the first commit. */
  clock: DeskSummary["clock"] | null;
  policyVersion: string | null;
  /** When the last close, or a live desk's last quote, was logged, on the wall clock. */
  pricesAt: number | null;
  /** The share done of a paper desk's first year, while the stand-in is still playing it. */
  filling: number | null;
  /** A backtest's latest run from the console. */
  job: Job | null;
  /** Null also for a reader who is not cleared for accounts. */
  account: Account | null;
}

function shareFilled({ config: { from, standIn }, summary, archivedAt }: DeskRecord): number | null {
  if (!from || !standIn?.until || archivedAt) return null;
  const reached = summary?.date || addDays(from, -1);
  if (nextTradingDay(reached) > standIn.until) return null;
  return clamp(daysBetween(from, reached) / daysBetween(from, standIn.until), 0, 1);
}

export async function deskDetail(db: Database, desk: DeskRecord, clearance: Classification): Promise<DeskDetail> {
  const { config, summary, createdAt } = desk;
  const [listing, [close], job] = await Promise.all([
    listingOf(db, desk, clearance, await desksWithWriter(db)),
    recentEvents(db, desk, { types: [config.feed.kind === "live" ? Quoted : MarketClosed], clearance, limit: 1 }),
    latestJob(db, backtestJob, desk.name, clearance),
  ]);
  return {
    ...listing,
    config,
    createdAt,
    job,
    clock: summary?.clock ?? null,
    policyVersion: summary?.policyVersion ?? null,
    pricesAt: close?.recordedAt ?? null,
    filling: shareFilled(desk),
    account: summary && seesAccounts(clearance) ? accountOf(summary, cents(config.startCash)) : null,
  };
}
