import { setTimeout as sleep } from "node:timers/promises";
import { RateLimiterQueue } from "rate-limiter-flexible";
import { afterEach, expect, test, vi } from "vitest";
import { connections } from "@/db/schema/connections";
import { desks } from "@/db/schema/desks";
import { CycleDue } from "@/server/agents/traders/events";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { Reconciled } from "@/server/governance/controls/reconciler";
import { TrustUpdated } from "@/server/governance/trust/trust";
import type { DeskEvent, EventType } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { verifyStoredDecision } from "@/server/observability/replay/verify-stored";
import type { Command } from "@/server/orchestrator/commands";
import { deskConfigSchema, type LiveFeed } from "@/server/orchestrator/config";
import { claimDesk } from "@/server/orchestrator/hold-desk";
import { enqueue, sendCommand } from "@/server/orchestrator/inbox";
import { liveDeskRequest } from "@/server/orchestrator/manage/requests";
import { PostgresStore } from "@/server/orchestrator/postgres-store";
import { deskNamed, statusOf } from "@/server/orchestrator/registry";
import { DAY_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { defaultPolicy } from "@/server/testing/desk";
import { PAIR } from "@/server/testing/services/exchanges";
import { liveSetting, TODAY } from "@/server/testing/services/live-setting";
import { MOCK_KEYS } from "@/server/testing/services/world";
import { BrokerReported } from "@/server/trading/brokers/broker";
import { CONNECTIONS } from "@/server/trading/connectors/services";
import { BarClosed, MarketClosed, Quoted } from "@/server/trading/market/events";
import { OrderAccepted, OrderFilled } from "@/server/trading/orders/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { IncidentRaised } from "@/server/transactions/incidents";
import { createLiveDesk } from "./create";
import { removeKeys, saveKeys } from "./keys";
import { runLiveDesk } from "./run-live-desk";
import { keysFor, sourcesFor } from "./sources";

const WAIT_MS = 30_000;

const { mocks, db, passTime } = await liveSetting();
for (const connection of CONNECTIONS.filter(({ service, isReal }) => service !== "finnhub" && !isReal))
  await saveKeys(db, "host", { ...connection, keys: MOCK_KEYS });

let made = 0;
let stop = async () => {};
afterEach(async () => {
  await stop();
  await db.update(desks).set({ archivedAt: new Date() });
});

const create = (wanted: object) =>
  createLiveDesk(
    db,
    "host",
    liveDeskRequest.parse({ name: `live-${++made}`, cash: "100000", seed: 1, mode: "two-phase", ...wanted }),
  );

/** A running council desk, on which a person confirms every order. */
async function liveDesk(wanted: object) {
  const record = await create(wanted);
  function start() {
    const over = new AbortController();
    const running = vi
      .waitUntil(() => claimDesk(db, record), WAIT_MS)
      .then((claim) =>
        runLiveDesk(claim, record.config.feed as LiveFeed, { signal: over.signal, rest: () => sleep(15) }).finally(
          claim.session.end,
        ),
      );
    stop = () => {
      over.abort();
      return running;
    };
  }
  async function events() {
    const [store, all] = [new PostgresStore(db, record), [] as DeskEvent[]];
    await store.load();
    for await (const page of store.eventsAfter(0)) all.push(...page);
    return all;
  }
  const all = async <P>(type: EventType<P>) => (await events()).filter(type.is);
  const first = <P>(type: EventType<P>) => vi.waitFor(async () => required((await all(type))[0], type.name), WAIT_MS);
  const send = (command: Command) => sendCommand(db, record, command);
  async function approve() {
    const { seq, hash } = await first(RequestOpened);
    await send({ do: "answer", request: seq, shown: hash, by: "operator", choice: "approve" });
  }
  const status = async () => statusOf(db, await deskNamed(db, record.name));
  const summary = async () => required((await deskNamed(db, record.name)).summary, "summary");
  await db.transaction(async (tx) => {
    await enqueue(tx, record, { do: "set-mode", mode: "two-phase", by: "host" });
    // A lower bar to buy, and no wait for the anchor, who abstains on a desk's first days.
    await enqueue(tx, record, {
      do: "load-policy",
      ...defaultPolicy("settings:\n  entry-stance: 0.6\n  buy.quorum: 2\n  buy.required: []\nrules: []"),
    });
  });
  start();
  return { record, start, events, all, first, send, approve, status, summary };
}

test("on a stream it decides, is approved a minute later at another price, and books the fill once across a restart", async () => {
  mocks.world.prices.AAA = { price: 100 };
  mocks.world.cash = "250000";
  const desk = await liveDesk({ quotes: "alpaca-stream", symbols: "aaa" });
  await desk.first(RequestOpened);
  passTime(60_000);
  mocks.world.prices.AAA = { price: 99.8 };
  const feed = desk.record.config.feed as LiveFeed;
  const { quotes } = sourcesFor(db, desk.record, feed, await keysFor(db, feed));
  await vi.waitUntil(() => quotes.latest("AAA")?.price === 99.8, WAIT_MS);
  await desk.approve();
  await desk.first(OrderAccepted);
  expect(mocks.world.orders).toMatchObject([{ symbol: "AAA", side: "buy", price: "101" }]);

  await stop();
  mocks.world.fill();
  desk.start();
  await desk.first(OrderFilled);
  await stop();
  mocks.calls.length = 0;
  desk.start();
  await vi.waitFor(() => expect(mocks.calls.map(({ path }) => path)).toContain("/v2/positions"), WAIT_MS);
  await sleep(200);
  expect((await desk.summary()).positions).toMatchObject([{ quantity: mocks.world.held.AAA }]);
  expect(
    [await desk.all(BarClosed), await desk.all(OrderFilled), await desk.all(IncidentRaised)].map(
      ({ length }) => length,
    ),
  ).toEqual([1, 1, 0]);
  const decision = formatId(desk.record.name, required((await desk.first(OrderFilled)).decision, "decision"));
  expect(await verifyStoredDecision(db, { clearance: "restricted" }, decision)).toMatchObject({ match: true });
  expect((await desk.all(Quoted)).length).toBeLessThan(8);
  expect(JSON.stringify([await desk.events(), await db.select().from(connections)])).not.toContain("mock-");

  passTime(8 * DAY_MS);
  await vi.waitFor(async () => expect(await desk.all(MarketClosed)).toHaveLength(6), WAIT_MS);
  expect((await desk.all(TrustUpdated)).at(-1)?.payload.agents.bull?.counts.forecasts).toBe(1);
});

test("a trader desk runs on a live feed, through the same gate", async () => {
  mocks.world.prices = { AAA: { price: 100 }, BBB: { price: 100 } };
  const desk = await liveDesk({ template: "parity", quotes: "alpaca-polled", symbols: "AAA BBB", account: "paper" });
  await desk.approve();
  expect((await desk.first(OrderFilled)).payload).toMatchObject({ side: "buy", price: "100.05" });

  passTime(2.9 * 3_600_000);
  await sleep(300);
  expect(await desk.all(CycleDue)).toHaveLength(1);
  passTime(0.1 * 3_600_000);
  await vi.waitFor(async () => expect(await desk.all(CycleDue)).toHaveLength(2), WAIT_MS);
});

test("a frozen price goes stale, so an approval sends nothing", async () => {
  mocks.world.prices.ICE = { price: 100, at: Date.now() };
  const desk = await liveDesk({ quotes: "alpaca-polled", symbols: "ICE", account: "paper" });
  await desk.first(RequestOpened);
  passTime(61_000);
  await desk.approve();
  expect((await desk.first(DecisionClosed)).payload).toEqual({ result: "denied", reason: "The last price is stale." });
});

test("a quote of zeros and a year-old price open no decision, while a sound one fills on paper", async () => {
  await saveKeys(db, "host", { service: "finnhub", isReal: false, keys: MOCK_KEYS });
  mocks.world.prices = { OLD: { price: 100, at: Date.now() - 365 * DAY_MS }, ZZZ: { price: 100 } };
  vi.spyOn(RateLimiterQueue.prototype, "removeTokens").mockResolvedValue(1);
  const desk = await liveDesk({ quotes: "finnhub-polled", symbols: "NIL OLD ZZZ", account: "paper" });
  await desk.approve();
  expect((await desk.first(OrderFilled)).payload).toMatchObject({ symbol: "ZZZ", price: "100.05", date: TODAY });
  expect((await desk.all(BarClosed)).map(({ subject }) => subject)).toEqual(["ZZZ"]);
  passTime(301_000);
  expect((await desk.first(IncidentRaised)).payload.detail).toContain("NIL, OLD");
  await expect(removeKeys(db, "host", { service: "finnhub", isReal: false })).rejects.toThrow(desk.record.name);
});

test.each(["binance", "okx"])(
  "%s trades lots on a Saturday, books a fill delivered again once, and turns reduce-only at a difference",
  async (quotes) => {
    passTime(4 * DAY_MS);
    mocks.world.prices[PAIR] = { price: 60_000.3 };
    mocks.world.feeInKind = "0.001";
    const desk = await liveDesk({ quotes, symbols: "btc-usdt" });
    await desk.approve();
    await desk.first(OrderAccepted);
    expect(mocks.world.orders).toMatchObject([{ quantity: expect.stringMatching(/^0\.0\d\d?$/), price: "60600.3" }]);
    mocks.world.fill("0.01");
    await desk.first(OrderFilled);
    await stop();
    desk.start();
    mocks.world.fill();
    await desk.first(DecisionClosed);
    expect((await desk.all(BrokerReported)).at(-1)?.payload.fills).toHaveLength(2);
    expect(await desk.all(OrderFilled)).toHaveLength(2);
    const { positions, cash } = await desk.summary();
    expect(positions).toMatchObject([{ quantity: mocks.world.held[PAIR] }]);

    mocks.world.held[PAIR] = "0";
    passTime(61_000);
    expect((await desk.first(IncidentRaised)).payload.detail).toContain(`${positions[0]?.quantity} ${PAIR} less`);
    expect(await desk.status()).toBe("reduce-only");
    expect(await desk.summary()).toMatchObject({ cash, positions: [{ quantity: positions[0]?.quantity }] });
    await expect(create({ quotes, symbols: "ETHUSDT" })).rejects.toThrow("already trades");
  },
);

test("an account with too little cash shows at the start, and a deposit that people resume over is set aside", async () => {
  mocks.world.cash = "40000";
  const desk = await liveDesk({ quotes: "alpaca-polled", symbols: "AAA" });
  expect((await desk.first(IncidentRaised)).payload.detail).toContain("60000 in cash less");
  const findings = (count: number) => {
    passTime(61_000);
    return vi.waitFor(async () => required((await desk.all(Reconciled))[count - 1], "finding").payload, WAIT_MS);
  };
  mocks.world.cash = "100500";
  expect(await findings(2)).toEqual({ outside: {}, differences: { cash: "500" } });
  await desk.send({ do: "lift", id: required((await desk.summary()).controls[0], "control").id, by: ["a", "b"] });
  expect(await findings(3)).toEqual({ outside: { cash: "500" }, differences: {} });
  expect(await desk.status()).toBe("active");
});

test("a live desk has no stand-in, and real money needs its own keys and starts in dry run", async () => {
  const real = { quotes: "okx", symbols: PAIR, account: "real", mode: "direct" };
  await expect(create(real)).rejects.toThrow("OKX real money");
  await saveKeys(db, "host", { service: "okx", isReal: true, keys: MOCK_KEYS });
  const { config } = await create(real);
  expect(config.mode).toBe("dry-run");
  expect(() => deskConfigSchema.parse({ ...config, mode: "direct" })).toThrow("dry run");
  expect(() => deskConfigSchema.parse({ ...config, standIn: { escalations: "approve", until: null } })).toThrow(
    "stand-in",
  );
});
