import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { decode, encode } from "@msgpack/msgpack";
import { WebSocketServer } from "ws";
import { listenLocally } from "@/server/testing/listen";
import { alpaca } from "./alpaca";
import { binance, okx } from "./exchanges";
import { finnhub } from "./finnhub";
import { type Answer, type Call, World } from "./world";

const SERVICES = Object.entries({ alpaca, binance, okx, finnhub });

/** Befalls the next call that matches: a 429, or silence after the call has taken effect. */
interface Mishap {
  kind: "limited" | "silent";
  when(call: Call): boolean;
}

function rateLimited(host: string): Answer {
  const reset = { "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000)) };
  return [
    429,
    { code: host.includes("okx") ? "50011" : -1003, message: "too many requests" },
    host.includes("alpaca") ? reset : {},
  ];
}

/** Finnhub, Alpaca, Binance and OKX on one local port. With `url` as COUNTERSIGN_CONNECTOR_URL, a path begins with the host that was meant. */
export async function startMockServices() {
  const state = { world: new World(), calls: [] as Call[], mishaps: [] as Mishap[] };
  const server = createServer(async (request, response) => {
    const { host, pathname: path, searchParams } = new URL(`https:/${request.url}`);
    const body = await text(request);
    const fields = /^[[{]/.test(body) ? [JSON.parse(body)].flat()[0] : Object.fromEntries(new URLSearchParams(body));
    const call = {
      method: request.method ?? "",
      host,
      path,
      headers: request.headers,
      params: { ...Object.fromEntries(searchParams), ...fields },
    };
    state.calls.push(call);
    const mishap = state.mishaps.find(({ when }) => when(call));
    state.mishaps = state.mishaps.filter((other) => other !== mishap);
    const service = SERVICES.find(([name]) => host.includes(name))?.[1];
    const answer = mishap?.kind === "limited" ? rateLimited(host) : service?.(state.world, call);
    if (mishap?.kind === "silent") return;
    const [status, json, headers] = answer ?? [404, { message: `No mock of ${host}${path}` }];
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  });

  const sockets = new WebSocketServer({ server }).on("connection", (socket, { url }) => {
    const isAlpaca = url?.includes("alpaca");
    const send = (message: unknown) => socket.send(isAlpaca ? encode([message]) : JSON.stringify(message));
    const symbols: string[] = [];
    if (isAlpaca) send({ T: "success", msg: "connected" });
    socket.on("message", (bytes: Buffer) => {
      const { action, trades, symbol } = isAlpaca ? decode(bytes) : JSON.parse(String(bytes));
      if (action === "auth") send({ T: "success", msg: "authenticated" });
      else symbols.push(...(trades ?? [symbol]));
    });
    const ticker = setInterval(() => {
      for (const symbol of symbols) {
        const { price: p = 0, at: t = 0 } = state.world.quote(symbol) ?? {};
        if (p > 0)
          send(
            isAlpaca ? { T: "t", S: symbol, p, s: 1, t: new Date(t) } : { type: "trade", data: [{ s: symbol, p, t }] },
          );
      }
    }, 20);
    socket.on("close", () => clearInterval(ticker));
  });
  const dropStreams = () => {
    for (const socket of sockets.clients) socket.terminate();
  };

  const { url, close } = await listenLocally(server);
  return Object.assign(state, {
    url,
    dropStreams,
    reset: () => void Object.assign(state, { world: new World(), calls: [], mishaps: [] }),
    stop() {
      dropStreams();
      close();
    },
  });
}
