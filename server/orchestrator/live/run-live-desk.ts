import type { LiveFeed } from "@/server/orchestrator/config";
import type { Desk } from "@/server/orchestrator/desk";
import { type DeskClaim, withDesk } from "@/server/orchestrator/hold-desk";
import type { History } from "@/server/trading/connectors/history";
import { editionAt, isOpen } from "@/server/trading/live/hours";
import { Market } from "@/server/trading/market/market";
import { barsOnly } from "@/server/trading/market/rows";
import { Errand } from "./errand";
import { LiveSession, pricesDue } from "./live-session";
import { keysFor, sourcesFor } from "./sources";

const HISTORY_RETRY_MS = 30_000;

interface LiveOptions {
  signal: AbortSignal;
  /** Waits a moment, or until a command comes. */
  rest(): Promise<void>;
}

/** Runs a desk on the wall clock until the signal, or until its keys change. Each new day's history reopens it from its last commit. */
export async function runLiveDesk(claim: DeskClaim, feed: LiveFeed, { signal, rest }: LiveOptions): Promise<void> {
  const { db, record } = claim;
  const keys = await keysFor(db, feed);
  const sources = sourcesFor(db, record, feed, keys);
  const { hours, quotes, broker } = sources;
  const fetching = new Errand<History>();
  let history: History | undefined;
  let keysChanged = false;
  const goesOn = (): boolean => !signal.aborted && !keysChanged;

  async function untilNewHistory(desk: Desk): Promise<void> {
    const inHand = history;
    const session = new LiveSession(desk, record, feed, sources, inHand);
    for (; goesOn() && history === inHand; await rest()) {
      quotes.watch(record, isOpen(hours, Date.now()) ? feed.symbols : []);
      const edition = editionAt(hours, Date.now());
      if (edition.today !== history?.today || edition.closed !== history.closed)
        fetching.start(HISTORY_RETRY_MS, () => sources.history(edition));
      history = fetching.collect((error) => session.raise("Price history could not be fetched", error)) ?? history;
      session.tick();
      await desk.settle();
      await desk.commit();
      keysChanged = JSON.stringify(await keysFor(db, feed)) !== JSON.stringify(keys);
    }
  }

  try {
    while (goesOn()) {
      await withDesk(claim, history?.market ?? new Market(barsOnly([])), untilNewHistory, {
        signal,
        broker: () => broker,
        freshPrices: (state) => pricesDue(sources, feed.symbols, state, true),
      });
    }
  } finally {
    quotes.watch(record, []);
  }
}
