import type { Exchange } from "ccxt";
import { CountersignError } from "@/server/platform/errors";
import { addressOf, type Link, waitOutLimit } from "./link";

export type ExchangeName = "binance" | "okx";

export interface ExchangeClient {
  /** Runs a call once the markets are loaded, and waits out a rate limit. */
  ask<T>(call: (exchange: Exchange) => Promise<T>): Promise<T>;
}

/** Whether an error of ccxt is of one of these classes, or of one derived from them. */
export function isKind(error: unknown, ...classes: string[]): boolean {
  return (
    error instanceof Error &&
    (classes.includes(error.constructor.name) || isKind(Object.getPrototypeOf(error), ...classes))
  );
}

export const isRateLimit = (error: unknown): boolean => isKind(error, "DDoSProtection", "RateLimitExceeded");

/** ccxt is 71 MB, so it is optional, and loaded only by a desk that trades through it. */
async function connect(name: ExchangeName, { keys, isReal, timeoutMs }: Link): Promise<Exchange> {
  const ccxt = await import("ccxt").catch(() => {
    throw new CountersignError(
      "unavailable",
      "Binance and OKX need the optional package ccxt. Run npm install --include=optional.",
    );
  });
  const exchange = new ccxt[name]({
    ...{ apiKey: keys.key, secret: keys.secret, password: keys.passphrase, timeout: timeoutMs },
    options: { fetchMarkets: { types: ["spot"] }, fetchMargins: false },
  });
  exchange.has.fetchCurrencies = false;
  if (!isReal) exchange.setSandboxMode(true);
  const addresses = Object.entries(exchange.urls.api as Record<string, string>).filter(
    ([, url]) => typeof url === "string",
  );
  exchange.urls.api = Object.fromEntries(addresses.map(([api, url]) => [api, addressOf(url)]));
  return exchange;
}

export function exchangeClient(name: ExchangeName, link: Link): ExchangeClient {
  let connecting: Promise<Exchange> | undefined;
  return {
    async ask(call) {
      connecting ??= connect(name, link);
      const exchange = await connecting;
      const deadline = Date.now() + link.patienceMs;
      for (let tries = 0; ; tries++) {
        try {
          // Unless told to reload, ccxt repeats a first failure for good.
          await exchange.loadMarkets(!exchange.markets);
          return await call(exchange);
        } catch (error) {
          const headers = new Headers(exchange.last_response_headers);
          if (!isRateLimit(error) || !(await waitOutLimit(headers, tries, deadline))) throw error;
        }
      }
    },
  };
}
