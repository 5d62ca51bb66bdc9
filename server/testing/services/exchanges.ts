import { addDays, utcDay } from "@/server/trading/market/calendar";
import { type Answer, type Call, MOCK_KEYS, type MockOrder, type World } from "./world";

export const PAIR = "BTC/USDT";
const [LOT, TICK] = ["0.001", "0.1"];

/** A client id is unique only among open orders, so one that has filled can buy again. */
const isOpenId = (world: World, id: string) =>
  world.orders.some(({ clientId, state }) => clientId === id && state === "open");

function candles(world: World, from: number, count: number) {
  const [first, today] = [utcDay(from), utcDay(Date.now())];
  const bars = world.bars(first, addDays(first, count - 1)).filter(({ date }) => date <= today);
  return bars.map(({ date, close }) => [Date.parse(date), close, close, close, close, 1000].map(String));
}

const BINANCE_MARKET = {
  symbol: "BTCUSDT",
  status: "TRADING",
  baseAsset: "BTC",
  quoteAsset: "USDT",
  isSpotTradingAllowed: true,
  orderTypes: ["LIMIT"],
  filters: [
    { filterType: "PRICE_FILTER", tickSize: TICK },
    { filterType: "LOT_SIZE", stepSize: LOT, minQty: LOT },
    { filterType: "NOTIONAL", minNotional: "5" },
  ],
};

function binanceOrder({ id, clientId, side, quantity, price, filled, state }: MockOrder) {
  const status = { open: filled === "0" ? "NEW" : "PARTIALLY_FILLED", filled: "FILLED", cancelled: "CANCELED" }[state];
  return {
    symbol: "BTCUSDT",
    orderId: id,
    clientOrderId: clientId,
    side,
    origQty: quantity,
    price,
    executedQty: filled,
    status,
    type: "LIMIT",
  };
}

export function binance(world: World, { method, path, params, headers }: Call): Answer | undefined {
  const endpoint = path.replace("/api/v3", "");
  const quote = world.quote(PAIR);
  if (endpoint === "/exchangeInfo") return [200, { symbols: [BINANCE_MARKET] }];
  if (endpoint === "/klines") return [200, candles(world, Number(params.startTime), Number(params.limit))];
  if (endpoint === "/ticker/24hr")
    return [200, [{ symbol: "BTCUSDT", lastPrice: String(quote?.price), bidQty: "1", closeTime: quote?.at }]];
  if (headers["x-mbx-apikey"] !== MOCK_KEYS.key)
    return [401, { code: -2015, msg: `Invalid API-key ${headers["x-mbx-apikey"]}` }];
  if (endpoint === "/account")
    return [
      200,
      {
        balances: Object.entries({ USDT: world.cash, BTC: world.held[PAIR] ?? "0" }).map(([asset, free]) => ({
          asset,
          free,
          locked: "0",
        })),
      },
    ];
  if (method === "POST") {
    const { newClientOrderId: clientId = "", side = "", quantity = "", price = "" } = params;
    if (isOpenId(world, clientId)) return [400, { code: -2010, msg: "Duplicate order sent." }];
    const order = world.accept({ clientId, symbol: PAIR, side: side.toLowerCase(), quantity, price });
    return order
      ? [200, binanceOrder(order)]
      : [400, { code: -2010, msg: "Account has insufficient balance for requested action." }];
  }
  const order = world.find(params.origClientOrderId ?? params.orderId);
  if (!order) return [400, { code: -2013, msg: "Order does not exist." }];
  if (endpoint === "/myTrades") {
    const shared = {
      symbol: "BTCUSDT",
      orderId: order.id,
      price: order.price,
      commissionAsset: "BTC",
      time: Date.now(),
    };
    return [200, order.trades.map(({ id, quantity: qty, fee: commission }) => ({ ...shared, id, qty, commission }))];
  }
  if (method === "DELETE" && order.state !== "open") return [400, { code: -2011, msg: "Unknown order sent." }];
  if (method === "DELETE") order.state = "cancelled";
  return endpoint === "/order" ? [200, binanceOrder(order)] : undefined;
}

const INSTRUMENT = { instId: "BTC-USDT", instType: "SPOT" };

const ok = (...data: unknown[]): Answer => [200, { code: "0", msg: "", data }];
/** OKX's errors arrive with HTTP 200. */
const failed = (sCode: string, sMsg: string): Answer => [200, { code: "1", msg: "", data: [{ sCode, sMsg }] }];

export function okx(world: World, { method, path, params, headers }: Call): Answer | undefined {
  const endpoint = path.replace("/api/v5", "");
  const quote = world.quote(PAIR);
  if (endpoint === "/public/instruments")
    return ok({ ...INSTRUMENT, baseCcy: "BTC", quoteCcy: "USDT", lotSz: LOT, minSz: LOT, tickSz: TICK, state: "live" });
  if (endpoint.endsWith("candles"))
    return ok(...candles(world, Number(params.before) + 1, Number(params.limit)).reverse());
  if (endpoint === "/market/tickers") return ok({ ...INSTRUMENT, last: String(quote?.price), ts: String(quote?.at) });
  if (headers["ok-access-key"] !== MOCK_KEYS.key || headers["ok-access-passphrase"] !== MOCK_KEYS.passphrase)
    return [401, { code: "50111", msg: `Invalid OK-ACCESS-KEY ${headers["ok-access-key"]}` }];
  if (endpoint === "/account/balance")
    return ok({
      details: Object.entries({ USDT: world.cash, BTC: world.held[PAIR] ?? "0" }).map(([ccy, eq]) => ({
        ccy,
        eq,
        availBal: eq,
      })),
    });
  if (method === "POST" && endpoint !== "/trade/cancel-order") {
    const { clOrdId: clientId = "", side = "", sz: quantity = "", px: price = "" } = params;
    if (!/^[A-Za-z\d]{1,32}$/.test(clientId)) return failed("51000", "Parameter clOrdId error");
    if (isOpenId(world, clientId)) return failed("51016", "Duplicated clOrdId");
    const order = world.accept({ clientId, symbol: PAIR, side, quantity, price });
    return order ? ok({ ordId: order.id, clOrdId: clientId, sCode: "0" }) : failed("51008", "Insufficient balance");
  }
  const order = world.find(params.clOrdId ?? params.ordId);
  if (!order) return [200, { code: "51603", msg: "Order does not exist", data: [] }];
  const { id: ordId, side, quantity: sz, price: px, filled } = order;
  if (endpoint.startsWith("/trade/fills")) {
    const shared = { ...INSTRUMENT, ordId, side, fillPx: px, feeCcy: "BTC", ts: String(Date.now()) };
    return ok(
      ...order.trades.map(({ id, quantity, fee }) => ({ ...shared, tradeId: id, fillSz: quantity, fee: `-${fee}` })),
    );
  }
  if (method === "POST") {
    if (order.state !== "open") return failed("51400", "Cancellation failed");
    order.state = "cancelled";
    return ok({ ordId, sCode: "0" });
  }
  const state = { open: filled === "0" ? "live" : "partially_filled", filled: "filled", cancelled: "canceled" }[
    order.state
  ];
  return ok({
    ...INSTRUMENT,
    ordId,
    clOrdId: order.clientId,
    ordType: "limit",
    side,
    sz,
    px,
    accFillSz: filled,
    state,
  });
}
