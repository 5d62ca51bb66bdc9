import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { Market } from "./market";
import { replaySession } from "./replay";
import { ReplayFeed } from "./replay-feed";

test("a day's inputs are the same however long the desk waited before it", async () => {
  const market = new Market(simulateMarket({ symbols: 3, start: "2020-01-02", days: 120, seed: 1, edge: 1 }));
  const feed = new ReplayFeed(market, 7);
  for (const [place, day] of market.sessions.entries()) {
    expect(feed.session(day)).toEqual(replaySession(market, day, 7));
    for (let turns = place % 13; turns > 0; turns--) await setImmediate();
  }
});
