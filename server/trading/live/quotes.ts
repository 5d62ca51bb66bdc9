import { setTimeout as sleep } from "node:timers/promises";

/** A source's clock may run this far ahead of the host's. A quote from further in the future is wrong. */
const MAX_SKEW_MS = 5_000;
const WAKE_EVERY_MS = 250;

interface Listener {
  /** `at` is the source's own timestamp. */
  onQuote(quote: { symbol: string; price: number; at: number }): void;
  onTrouble(error: unknown): void;
  signal: AbortSignal;
}

/** Reports prices until the signal, and reconnects by itself. */
export type QuoteSource = (symbols: string[], listener: Listener) => Promise<void>;

export interface LiveQuote {
  price: number;
  freshUntil: number;
}

export function polled(everyMs: number, poll: QuoteSource): QuoteSource {
  return async (symbols, listener) => {
    const { signal, onTrouble } = listener;
    for (let dueAt = 0; !signal.aborted; await sleep(WAKE_EVERY_MS, undefined, { signal }).catch(() => {})) {
      if (Date.now() < dueAt) continue;
      dueAt = Date.now() + everyMs;
      await poll(symbols, listener).catch(onTrouble);
    }
  };
}

/** The latest price of each symbol, kept in memory. Desks on one source share it, since a key allows one stream and few calls. */
export class QuoteCache {
  /** What last went wrong, unless a good quote has come since. */
  trouble: unknown;
  private readonly quotes = new Map<string, LiveQuote>();
  private readonly watchers = new Map<object, readonly string[]>();
  private running: { symbols: string; stop: AbortController } | undefined;

  constructor(
    private readonly source: QuoteSource,
    private readonly freshForMs: number,
  ) {}

  latest(symbol: string): LiveQuote | undefined {
    return this.quotes.get(symbol);
  }

  /** Sets which symbols one watcher needs. The source runs while anybody needs any. */
  watch(watcher: object, symbols: readonly string[]): void {
    if (symbols.length > 0) this.watchers.set(watcher, symbols);
    else this.watchers.delete(watcher);
    const wanted = [...new Set([...this.watchers.values()].flat())].sort();
    if (wanted.join() === (this.running?.symbols ?? "")) return;
    this.running?.stop.abort();
    this.running = wanted.length > 0 ? { symbols: wanted.join(), stop: new AbortController() } : undefined;
    if (!this.running) return;
    const onTrouble = (error: unknown): void => {
      this.trouble = error;
    };
    this.source(wanted, { onQuote: this.take, onTrouble, signal: this.running.stop.signal }).catch(onTrouble);
  }

  /** A price's age is counted from the source's timestamp, never from its arrival. */
  private readonly take: Listener["onQuote"] = ({ symbol, price, at }) => {
    const now = Date.now();
    const freshUntil = Math.min(at, now) + this.freshForMs;
    const isSound = Number.isFinite(price) && price > 0 && at <= now + MAX_SKEW_MS && freshUntil > now;
    if (!isSound || freshUntil < (this.quotes.get(symbol)?.freshUntil ?? 0)) return;
    this.quotes.set(symbol, { price, freshUntil });
    this.trouble = undefined;
  };
}
