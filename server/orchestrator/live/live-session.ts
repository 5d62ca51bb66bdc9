import { reconciler } from "@/server/governance/controls/reconciler";
import type { Input } from "@/server/mesh/input";
import type { StateReader } from "@/server/mesh/projection";
import type { LiveFeed } from "@/server/orchestrator/config";
import type { Desk } from "@/server/orchestrator/desk";
import type { DeskTemplate } from "@/server/orchestrator/desks/template";
import { TEMPLATES } from "@/server/orchestrator/desks/templates";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { MINUTE_MS } from "@/server/platform/durations";
import { canonicalJson } from "@/server/platform/hash";
import type { History } from "@/server/trading/connectors/history";
import { firstPrices, liveDay, nextBell, triggersFor } from "@/server/trading/live/day";
import { isWorthLogging, MARGIN_MS } from "@/server/trading/live/worth-logging";
import { DecidingBegan, Quoted, RulesListed } from "@/server/trading/market/events";
import { feed } from "@/server/trading/market/replay";
import { tape } from "@/server/trading/market/tape";
import { IncidentRaised } from "@/server/transactions/incidents";
import { BrokerWatch } from "./broker-watch";
import type { Sources } from "./sources";

/** A waiting trade lapses at a move of 0.5%, so a limit set 1% away stays within the 2% collar until it is sent. */
const LIMIT_BAND = "0.01";
/** How long a desk that decides on all its symbols at once waits for the slowest one's price. */
const GATHER_FOR_MS = 60_000;
const SILENCE_TOLERATED_MS = 5 * MINUTE_MS;
const TROUBLE_TOLERATED_MS = 30_000;

/** The quotes that belong in the log now. None outlives the close of the day on the desk's tape. */
export function pricesDue(
  { quotes, hours }: Sources,
  symbols: readonly string[],
  state: StateReader,
  isActing: boolean,
): Input {
  const { date } = state.read(tape);
  const drafts = symbols.flatMap((symbol) => {
    const latest = quotes.latest(symbol);
    if (!latest || !date) return [];
    const quote = { price: latest.price, freshUntil: Math.min(latest.freshUntil, hours.close(date)) };
    return isWorthLogging(state, symbol, quote, Date.now(), isActing) ? Quoted.draft({ symbol, ...quote }) : [];
  });
  return { publisher: feed, drafts };
}

/** Brings the outside world to a desk as inputs, where a replay would call `step`. */
export class LiveSession {
  private readonly broker: BrokerWatch;
  private readonly raised = new Set<string>();
  private readonly startedAt = Date.now();

  constructor(
    private readonly desk: Desk,
    private readonly record: DeskRecord,
    private readonly feed: LiveFeed,
    private readonly sources: Sources,
    /** Undefined until it has been fetched. Until then the desk only follows its orders and takes commands. */
    private readonly history: History | undefined,
  ) {
    this.broker = new BrokerWatch(desk, record.name, feed.symbols, sources, this.raise);
    if (history) this.catchUp(history);
  }

  /** Opens an incident, once. */
  readonly raise = (title: string, cause: unknown): void => {
    if (this.raised.has(title)) return;
    this.raised.add(title);
    this.desk.take({
      publisher: reconciler,
      drafts: [IncidentRaised.draft({ title, detail: this.sources.explain(cause) })],
    });
  };

  tick(): void {
    const { desk, history, sources } = this;
    this.broker.tick();
    if (!history || Date.now() >= sources.hours.close(history.today)) return;
    desk.take(pricesDue(sources, this.feed.symbols, desk.state, false));
    this.reportSilence(history);
    if (!this.broker.isReconciled) return;
    const { dueLive }: DeskTemplate = TEMPLATES[this.record.config.template];
    if (!dueLive) this.decide(history);
    else this.runIfDue(dueLive(desk.state, Date.now()), history);
  }

  private runIfDue(input: Input | undefined, { market }: History): void {
    const ready = input ? this.readyAmong(market.symbols) : [];
    if (!input || ready.length === 0 || this.isGathering(ready, market.symbols)) return;
    this.desk.take(pricesDue(this.sources, ready, this.desk.state, true));
    this.desk.take(input);
  }

  private readyAmong(symbols: readonly string[]): string[] {
    return symbols.filter((symbol) => (this.sources.quotes.latest(symbol)?.freshUntil ?? 0) > Date.now() + MARGIN_MS);
  }

  private isGathering(ready: readonly string[], wanted: readonly string[]): boolean {
    return ready.length < wanted.length && Date.now() - this.startedAt < GATHER_FOR_MS;
  }

  private catchUp(history: History): void {
    const {
      desk,
      sources: { hours },
    } = this;
    const { market, lots, closed, researchFailure } = history;
    const rules = Object.fromEntries(
      Object.entries(lots).map(([symbol, listed]) => [symbol, { ...listed, band: LIMIT_BAND }]),
    );
    const known = desk.state.read(tape).rules ?? {};
    if (canonicalJson({ ...known, ...rules }) !== canonicalJson(known))
      desk.take({ publisher: feed, drafts: [RulesListed.draft({ rules })] });
    for (
      let bell = nextBell(desk.state, market, hours, history);
      bell;
      bell = nextBell(desk.state, market, hours, history)
    )
      desk.take(bell);
    desk.take(firstPrices(desk.state, market));

    const unknown = this.feed.symbols.filter((symbol) => market.asOf(closed).bars(symbol).latest()?.date !== closed);
    if (unknown.length > 0)
      this.raise(
        "Some symbols have no history",
        `There is no bar of ${closed} for ${unknown.join(", ")}. Check the spelling.`,
      );
    if (researchFailure) this.raise("News, earnings or fundamentals could not be fetched", researchFailure);
  }

  /** Once a day for each symbol, as soon as it has a fresh price. */
  private decide({ market, today }: History): void {
    const {
      desk,
      sources,
      record: { config },
    } = this;
    const { decided } = desk.state.read(liveDay);
    const waiting = market.symbols.filter((symbol) => !decided.includes(symbol));
    const ready = this.readyAmong(waiting);
    const { opens }: DeskTemplate = TEMPLATES[config.template];
    if (ready.length === 0 || (opens && this.isGathering(ready, waiting))) return;

    desk.take(pricesDue(sources, ready, desk.state, true));
    desk.take({ publisher: feed, drafts: [DecidingBegan.draft({ symbols: opens ? waiting : ready })] });
    const triggers = triggersFor(ready, market, sources.hours, today, config.seed);
    for (const input of opens?.(triggers, desk.state, market) ?? triggers) desk.take(input);
  }

  private reportSilence({ market }: History): void {
    const { quotes } = this.sources;
    const since = Date.now() - (quotes.trouble ? TROUBLE_TOLERATED_MS : SILENCE_TOLERATED_MS);
    const silent = market.symbols.filter(
      (symbol) => Math.max(this.startedAt, quotes.latest(symbol)?.freshUntil ?? 0) < since,
    );
    if (silent.length === 0) return;
    const cause = quotes.trouble ? this.sources.explain(quotes.trouble) : "";
    this.raise("The feed has no fresh prices", `Nothing trades in ${silent.join(", ")} until it has. ${cause}`.trim());
  }
}
