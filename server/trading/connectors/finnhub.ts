import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { RateLimiterMemory, RateLimiterQueue } from "rate-limiter-flexible";
import { WebSocket } from "ws";
import { z } from "zod";
import { polled, type QuoteSource } from "@/server/trading/live/quotes";
import { addressOf, type Link, patientFetch } from "./link";

/** The free plan allows 60 a minute. Short windows keep any 60 seconds below that. */
const CALLS = { points: 9, duration: 10 };
/** How long a polled quote serves every desk before it is asked for again. */
const CACHED_FOR_MS = 15_000;
const RECONNECT_MS = { first: 250, longest: 30_000 };
const PING_EVERY_MS = 15_000;

const queue = new RateLimiterQueue(new RateLimiterMemory(CALLS));

/** Null where the endpoint is outside the plan. */
export async function askFinnhub<T>(
  link: Link,
  path: string,
  query: Record<string, string>,
  schema: z.ZodType<T>,
): Promise<T | null> {
  await queue.removeTokens(1, link.keys.key);
  const response = await patientFetch(link)(`https://finnhub.io/api/v1${path}?${new URLSearchParams(query)}`, {
    headers: { "X-Finnhub-Token": link.keys.key },
  });
  const body = await response.text();
  if (response.status === 403) return null;
  if (!response.ok) throw new Error(`Finnhub answered ${response.status}: ${body}`);
  return schema.parse(JSON.parse(body));
}

/** An unknown symbol gets zeros or an empty object, and under load so can a known one. */
const quoteSchema = z.object({ c: z.number().nullish(), t: z.number().nullish() });

export function finnhubPolled(link: Link): QuoteSource {
  return polled(CACHED_FOR_MS, async (symbols, { onQuote, signal }) => {
    for (const symbol of symbols) {
      if (signal.aborted) return;
      const quote = await askFinnhub(link, "/quote", { symbol }, quoteSchema);
      onQuote({ symbol, price: quote?.c ?? 0, at: (quote?.t ?? 0) * 1000 });
    }
  });
}

const messageSchema = z.object({
  msg: z.string().optional(),
  data: z.array(z.object({ s: z.string(), p: z.number(), t: z.number() })).nullish(),
});

/** Ends when the connection does, and says whether it brought any trade. */
async function listen(
  link: Link,
  ...[symbols, { onQuote, onTrouble, signal }]: Parameters<QuoteSource>
): Promise<boolean> {
  const address = addressOf(`wss://ws.finnhub.io/?token=${encodeURIComponent(link.keys.key)}`);
  const socket = new WebSocket(address, { handshakeTimeout: link.timeoutMs });
  let [isAlive, hasTraded] = [true, false];
  // A connection can die without closing.
  const heartbeat = setInterval(() => {
    if (!isAlive) socket.terminate();
    else if (socket.readyState === WebSocket.OPEN) socket.ping();
    isAlive = false;
  }, PING_EVERY_MS);
  socket.on("pong", () => {
    isAlive = true;
  });
  socket.on("error", onTrouble).on("open", () => {
    for (const symbol of symbols) socket.send(JSON.stringify({ type: "subscribe", symbol }));
  });
  socket.on("message", (bytes) => {
    try {
      const { msg, data } = messageSchema.parse(JSON.parse(String(bytes)));
      if (msg) onTrouble(`Finnhub said: ${msg}`);
      for (const { s: symbol, p: price, t: at } of data ?? []) onQuote({ symbol, price, at });
      hasTraded ||= Boolean(data?.length);
    } catch (error) {
      onTrouble(error);
    }
  });
  await once(socket, "close", { signal }).catch(() => {});
  clearInterval(heartbeat);
  socket.terminate();
  return hasTraded;
}

export function finnhubStream(link: Link): QuoteSource {
  return async (symbols, listener) => {
    const { signal } = listener;
    for (let failures = 0; !signal.aborted; failures++) {
      if (await listen(link, symbols, listener)) failures = 0;
      await sleep(Math.min(RECONNECT_MS.first * 2 ** failures, RECONNECT_MS.longest), undefined, { signal }).catch(
        () => {},
      );
    }
  };
}
