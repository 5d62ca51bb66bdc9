import { dayStart, isTradingDay } from "@/server/trading/market/calendar";
import { type Answer, type Call, MOCK_KEYS, type MockOrder, type World } from "./world";

const PAGE_BARS = 400;

function orderBody({ id, clientId, symbol, side, quantity: qty, state, filled, price }: MockOrder) {
  const status = { open: filled === "0" ? "new" : "partially_filled", filled: "filled", cancelled: "canceled" }[state];
  return {
    id,
    client_order_id: clientId,
    symbol,
    side,
    qty,
    status,
    filled_qty: filled,
    filled_avg_price: filled === "0" ? null : price,
  };
}

/** Sorted by symbol and then time, so that a page can end within a symbol. */
function barsPage(world: World, { symbols = "", start = "", end = "", page_token: token }: Call["params"]) {
  const days = world.bars(start.slice(0, 10), end.slice(0, 10)).filter(({ date }) => isTradingDay(date));
  const all = symbols
    .split(",")
    .sort()
    .flatMap((symbol) => days.map((day) => ({ symbol, ...day })));
  const from = Number(token ?? 0);
  const bars: Record<string, object[]> = {};
  for (const { symbol, date, close: c } of all.slice(from, from + PAGE_BARS)) {
    bars[symbol] ??= [];
    bars[symbol].push({ t: new Date(dayStart(date)).toISOString(), o: c, h: c, l: c, c, v: 1e6 });
  }
  return { bars, next_page_token: from + PAGE_BARS < all.length ? String(from + PAGE_BARS) : null };
}

export function alpaca(world: World, { method, path, params, headers }: Call): Answer | undefined {
  if (headers["apca-api-secret-key"] !== MOCK_KEYS.secret)
    return [401, { message: `unauthorized: ${headers["apca-api-secret-key"]}` }];
  if (method === "POST") {
    const {
      client_order_id: clientId = "",
      symbol = "",
      side = "",
      qty: quantity = "",
      limit_price: price = "",
    } = params;
    if (world.orders.some((order) => order.clientId === clientId))
      return [422, { message: "client_order_id must be unique" }];
    const order = world.accept({ clientId, symbol, side, quantity, price });
    return order ? [200, orderBody(order)] : [403, { message: "insufficient buying power" }];
  }
  if (path.startsWith("/v2/orders")) {
    const order = world.find(params.client_order_id ?? path.split("/").at(-1));
    if (!order) return [404, { message: "order not found" }];
    if (method === "GET") return [200, orderBody(order)];
    if (order.state !== "open") return [422, { message: "order is not cancelable" }];
    order.state = "cancelled";
    return [204, undefined];
  }
  if (path === "/v2/account") return [200, { cash: world.cash }];
  if (path === "/v2/positions") return [200, Object.entries(world.held).map(([symbol, qty]) => ({ symbol, qty }))];
  if (path === "/v2/stocks/bars") return [200, barsPage(world, params)];
  if (path === "/v1/corporate-actions")
    return [200, { corporate_actions: world.corporateActions, next_page_token: null }];
  if (path !== "/v2/stocks/trades/latest") return undefined;
  const trades = (params.symbols ?? "").split(",").flatMap((symbol) => {
    const quote = world.quote(symbol);
    return quote ? [[symbol, { p: quote.price, t: new Date(quote.at).toISOString() }]] : [];
  });
  return [200, { trades: Object.fromEntries(trades) }];
}
