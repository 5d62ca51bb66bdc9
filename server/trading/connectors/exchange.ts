import type { Exchange } from "ccxt";
import { EXCHANGES, isRateLimit } from "./ccxt";
import { addressOf, type Link, waitOutLimit } from "./link";

type ExchangeName = "binance" | "okx";

export interface ExchangeClient {
  /** Runs a call once the markets are loaded, and waits out a rate limit. */
  ask<T>(call: (exchange: Exchange) => Promise<T>): Promise<T>;
}

async function connect(name: ExchangeName, { keys, isReal, timeoutMs }: Link): Promise<Exchange> {
  const { default: Client } = await EXCHANGES[name]();
  const exchange = new Client({
    apiKey: keys.key,
    secret: keys.secret,
    password: keys.passphrase,
    timeout: timeoutMs,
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
