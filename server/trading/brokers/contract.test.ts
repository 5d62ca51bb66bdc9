import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/server/platform/durations";
import { MemoryDatabase } from "@/server/testing/memory-store";
import { PAIR } from "@/server/testing/services/exchanges";
import { liveSetting, TODAY } from "@/server/testing/services/live-setting";
import { type Call, MOCK_KEYS } from "@/server/testing/services/world";
import { alpacaVenue } from "@/server/trading/connectors/alpaca-venue";
import { exchangeClient } from "@/server/trading/connectors/exchange";
import { exchangeVenue } from "@/server/trading/connectors/exchange-venue";
import { type Link, reasonWithout } from "@/server/trading/connectors/link";
import { NYSE_HOURS } from "@/server/trading/live/hours";
import { Market } from "@/server/trading/market/market";
import { barsOnly } from "@/server/trading/market/rows";
import type { Broker, BrokerOrder } from "./broker";
import { paperBroker } from "./paper";
import { paperLedger } from "./paper-ledger";
import { paperVenue } from "./paper-venue";
import { type Venue, venueBroker } from "./venue";

const { mocks, db, passTime } = await liveSetting();

const LINK: Link = { keys: MOCK_KEYS, isReal: false, timeoutMs: 5_000, patienceMs: 5_000 };
const OUTSIDE = {
  alpaca: alpacaVenue,
  binance: (link: Link) => exchangeVenue(exchangeClient("binance", link), [PAIR]),
  okx: (link: Link) => exchangeVenue(exchangeClient("okx", link), [PAIR]),
};

let made = 0;
const anOrder = (terms: Partial<BrokerOrder> = {}): BrokerOrder => ({
  clientId: `desk.${++made}`,
  date: TODAY,
  symbol: PAIR,
  side: "buy",
  quantity: "10",
  limitPrice: "101",
  ...terms,
});
const isOrder = ({ method }: Call) => method === "POST";

function over(venue: Venue, keys = MOCK_KEYS, ledger = paperLedger(db, 1)) {
  return venueBroker({
    venue,
    ledger,
    hours: NYSE_HOURS,
    salt: "test",
    explain: (error) => reasonWithout([keys], error),
  });
}

const BROKERS: Record<string, () => { broker: Broker; fill(): void }> = {
  "paper, on a replay": () => {
    const days = [TODAY, "2026-03-11"];
    const market = new Market(
      barsOnly(days.map((date) => ({ date, symbol: PAIR, open: 100, high: 100, low: 100, close: 100, volume: null }))),
    );
    return { broker: paperBroker(paperLedger(db, 1), market, () => days[0] ?? ""), fill: () => days.shift() };
  },
  "paper, on a live feed": () => {
    const quote = { price: 200, freshUntil: Infinity };
    return { broker: over(paperVenue(db, NYSE_HOURS, () => quote)), fill: () => Object.assign(quote, { price: 100 }) };
  },
  ...Object.fromEntries(
    Object.entries(OUTSIDE).map(([name, venue]) => [
      name,
      () => ({ broker: over(venue(LINK)), fill: () => mocks.world.fill() }),
    ]),
  ),
};

describe.each(Object.entries(BROKERS))("%s", (_, open) => {
  test("an order fills once, however often it is placed, looked up or cancelled too late", async () => {
    const [{ broker, fill }, order] = [open(), anOrder()];
    expect(await broker.lookup(order.clientId)).toBe("missing");
    expect(await broker.place(order)).toMatchObject([{ clientId: order.clientId, status: "working", fills: [] }]);
    expect(await broker.place(order)).toMatchObject([{ status: "working" }]);
    fill();
    const filled = await broker.lookup(order.clientId);
    expect(filled).toMatchObject([{ status: "filled", fills: [{ quantity: "10" }] }]);
    await broker.place(order);
    expect(await broker.cancel(order.clientId)).toEqual(filled);
    expect(mocks.calls.filter(isOrder).length).toBeLessThanOrEqual(1);
  });

  test("a working order can be cancelled, twice", async () => {
    const [{ broker }, order] = [open(), anOrder()];
    await broker.place(order);
    for (const _ of [1, 2])
      expect(await broker.cancel(order.clientId)).toMatchObject([{ status: "cancelled", fills: [] }]);
  });
});

describe.each(Object.entries(OUTSIDE))("%s, through its SDK", (name, venue) => {
  test("a timeout after the order was taken leads to one order, even while lookups miss it", async () => {
    const [broker, order] = [over(venue({ ...LINK, timeoutMs: 700 })), anOrder()];
    mocks.mishaps.push({ kind: "silent", when: isOrder });
    mocks.world.hidesOrders = true;
    expect(await broker.place(order)).toEqual([]);
    mocks.world.fill();
    expect(await broker.place(order)).toEqual([]);
    mocks.world.hidesOrders = false;
    expect(await broker.lookup(order.clientId)).toMatchObject([{ status: "filled" }]);
    expect(mocks.calls.filter(isOrder)).toHaveLength(1);
  });

  test("a writer that returns from a freeze sends nothing that its successor has sent", async () => {
    const [ledger, order] = [paperLedger(db, 1), anOrder()];
    const frozenBeforeAdding: typeof ledger = {
      ...ledger,
      async add(added) {
        await over(venue(LINK)).place(order);
        return ledger.add(added);
      },
    };
    expect(await over(venue(LINK), MOCK_KEYS, frozenBeforeAdding).place(order)).toMatchObject([{ status: "working" }]);
    expect(mocks.calls.filter(isOrder)).toHaveLength(1);
  });

  test("a 429 is waited out, a cancelled order keeps its fills, and a lost ledger buys nothing twice", async () => {
    const [broker, order] = [over(venue(LINK)), anOrder()];
    mocks.mishaps.push({ kind: "limited", when: isOrder });
    expect(await broker.place(order)).toMatchObject([{ status: "working" }]);
    mocks.world.fill("4");
    expect(await broker.cancel(order.clientId)).toMatchObject([
      { status: "cancelled", fills: [{ quantity: "4", price: "101" }] },
    ]);
    await over(venue(LINK), MOCK_KEYS, { ...paperLedger(db, 1), find: async () => undefined }).place(order);
    expect(mocks.world.orders).toHaveLength(1);
    expect(await venue(LINK).holdings?.()).toEqual({ cash: "99596", [PAIR]: "4" });
    const inSandbox = ({ host, headers }: Call) =>
      name === "okx" ? headers["x-simulated-trading"] === "1" : /^(paper|testnet)/.test(host);
    expect(mocks.calls.every(inSandbox)).toBe(true);
  });

  test("after a restore, a forgotten order's fill is taken for the same order, and for no other with its id", async () => {
    const order = anOrder();
    await over(venue(LINK)).place(order);
    mocks.world.fill();
    const restored = over(venue(LINK), MOCK_KEYS, new MemoryDatabase("desk").ledger());
    for (const change of [{ side: "sell" }, { quantity: "3" }] as const) {
      const reply = await restored.place({ ...order, ...change });
      expect(reply).toMatchObject([
        { status: "rejected", fills: [], reason: expect.stringContaining("another order") },
      ]);
      expect(await restored.lookup(order.clientId)).toBe("missing");
    }
    expect(await restored.place(order)).toMatchObject([{ status: "filled", fills: [{ quantity: "10" }] }]);
    expect(mocks.calls.filter(isOrder)).toHaveLength(1);
  });

  test("a refusal gives the reason, and never a key", async () => {
    expect(await over(venue(LINK)).place(anOrder({ quantity: "5000" }))).toMatchObject([
      { status: "rejected", reason: expect.stringMatching(/insufficient/i) },
    ]);
    const keys = { key: "wrong-key", secret: "wrong-secret", passphrase: "wrong-words" };
    const reply = await over(venue({ ...LINK, keys }), keys).place(anOrder());
    expect(reply).toMatchObject([{ status: "rejected" }]);
    expect(JSON.stringify(reply)).not.toContain("wrong-");
  });

  test("an order with old checks is not sent, and one that outlives its day expires", async () => {
    const [broker, order] = [over(venue(LINK)), anOrder()];
    expect(await broker.place(anOrder(), Date.now() - 60_000)).toMatchObject([{ status: "rejected" }]);
    await broker.place(order);
    passTime(DAY_MS);
    expect(await broker.lookup(order.clientId)).toMatchObject([{ status: "expired" }]);
    expect(mocks.world.orders).toMatchObject([{ state: "cancelled" }]);
  });
});
