import type { Database } from "@/db/client";
import { lockInstallLog } from "@/server/observability/audit/install-log";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { DESK_BOUNDS } from "@/server/orchestrator/manage/bounds";
import { openPaperDesk } from "@/server/orchestrator/manage/create";
import type { LiveDeskRequest } from "@/server/orchestrator/manage/requests";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { connectionsNeeded, connectionTitle, venueOf } from "@/server/trading/connectors/services";
import { BENCHMARK } from "@/server/trading/market/rows";
import { desksNeeding, keysOf } from "./keys";

const PAIR = /^([A-Z\d]+?)[-/_]?(USDT|USDC|FDUSD|USD)$/;

/** BTCUSDT and BTC-USDT are BTC/USDT. The books are in dollars, so every pair is priced in the same kind of them. */
function asPairs(symbols: readonly string[]): string[] {
  const odd = symbols.find((symbol) => !PAIR.test(symbol));
  if (odd) throw new CountersignError("invalid", `${odd} is not a pair in dollars, such as BTC/USDT or ETH/USDC.`);
  const pairs = symbols.map((symbol) => symbol.replace(PAIR, "$1/$2"));
  if (new Set(pairs.map((pair) => pair.split("/")[1])).size > 1)
    throw new CountersignError("invalid", "All of a desk's pairs must be priced in one currency, which is its cash.");
  return pairs;
}

/** Yahoo's BRK-B is BRK.B at Alpaca and Finnhub. */
function asShares(symbols: readonly string[]): string[] {
  const odd = symbols.find((symbol) => !/^[A-Z]{1,6}([-./][A-Z]{1,2})?$/.test(symbol));
  if (odd) throw new CountersignError("invalid", `${odd} is not the symbol of a US share, such as AAPL or BRK.B.`);
  return symbols.filter((symbol) => symbol !== BENCHMARK).map((symbol) => symbol.replace(/[-/]/, "."));
}

/** A desk with an outside broker starts in dry run, which it takes two people to leave. */
export function createLiveDesk(db: Database, actor: string, request: LiveDeskRequest): Promise<DeskRecord> {
  const { name, quotes, account, template, seed, cash: startCash } = request;
  const venue = venueOf(request);
  const symbols = [
    ...new Set(venue.service === "alpaca" ? asShares(request.symbols) : asPairs(request.symbols)),
  ].sort();
  const { max } = DESK_BOUNDS.paperSymbols;
  if (symbols.length === 0 || symbols.length > max)
    throw new CountersignError("invalid", `Name 1 to ${max} symbols to trade. ${BENCHMARK} is only the benchmark.`);
  const mode = account === "paper" ? request.mode : "dry-run";
  const config = deskConfigSchema.parse({
    template,
    seed,
    startCash,
    mode,
    feed: { kind: "live", quotes, account, symbols },
  });

  return db.transaction(async (tx) => {
    await lockInstallLog(tx);
    for (const needed of connectionsNeeded(request)) {
      if (!(await keysOf(tx, needed)))
        throw new CountersignError(
          "invalid",
          `This desk needs the keys of ${connectionTitle(needed)}. An admin sets them in Settings, under Connections.`,
        );
    }
    const other = (await desksNeeding(tx, venue)).find(
      ({ config: { feed } }) => feed.kind === "live" && feed.account === account,
    );
    if (account !== "paper" && other)
      throw new CountersignError(
        "conflict",
        `${other.name} already trades in ${connectionTitle(venue)}. Two desks' books cannot both match one account.`,
      );
    return openPaperDesk(tx, actor, name, config);
  });
}
