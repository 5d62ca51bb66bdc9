import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { Database } from "@/db/client";
import { CountersignError } from "@/server/platform/errors";
import { canonicalJson } from "@/server/platform/hash";
import { readDataFolder } from "@/server/trading/files/read-folder";
import { importedData, importedSet } from "@/server/trading/imports/imported";
import { Market } from "@/server/trading/market/market";
import type { MarketData } from "@/server/trading/market/rows";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import type { Feed } from "./config";

/** Desks on the same simulation share one copy of it, for as long as any of them runs. */
const simulated = new Map<string, WeakRef<Market>>();

function fingerprintOf(data: MarketData): string {
  const hash = createHash("sha256");
  for (const rows of Object.values(data)) for (const row of rows) hash.update(JSON.stringify(row));
  return hash.digest("hex");
}

export async function folderFeed(folder: string): Promise<{ feed: Feed; market: Market }> {
  const data = await readDataFolder(folder);
  return {
    feed: { kind: "folder", path: resolve(folder), fingerprint: fingerprintOf(data) },
    market: new Market(data),
  };
}

/** With no symbols, it takes all that have been imported. */
export async function importedFeed(db: Database, symbols: readonly string[]): Promise<Feed> {
  return { kind: "imported", ...(await importedSet(db, symbols)) };
}

/** A desk must go on with the very data that it began with. */
export async function loadMarket(feed: Feed, db: Database): Promise<Market> {
  if (feed.kind === "live") throw new CountersignError("invalid", "A live feed cannot be replayed.");
  if (feed.kind === "imported") return new Market(await importedData(db, feed));
  if (feed.kind === "simulated") {
    const key = canonicalJson(feed);
    const market = simulated.get(key)?.deref() ?? new Market(simulateMarket(feed));
    simulated.set(key, new WeakRef(market));
    return market;
  }
  const now = await folderFeed(feed.path);
  if (now.feed.kind === "folder" && now.feed.fingerprint === feed.fingerprint) return now.market;
  throw new CountersignError("invalid", `The data in ${feed.path} has changed since this desk began.`);
}
