import type { z } from "zod";
import type { Database } from "@/db/client";
import { intentFor } from "@/server/agents/filing";
import type { PolicySet } from "@/server/governance/gates/policy-in-force";
import type { DeskEvent, EventType, PayloadOf } from "@/server/mesh/event";
import type { Command, CommandResult } from "@/server/orchestrator/commands";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { Desk, type DeskParts } from "@/server/orchestrator/desk";
import { composeDesk } from "@/server/orchestrator/desks/compose";
import { enqueue, resultOf } from "@/server/orchestrator/inbox";
import { PostgresStore } from "@/server/orchestrator/postgres-store";
import { createDesk } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { sha256 } from "@/server/platform/hash";
import type { Broker } from "@/server/trading/brokers/broker";
import { paperLedger } from "@/server/trading/brokers/paper-ledger";
import { BarClosed, Quoted } from "@/server/trading/market/events";
import { Market } from "@/server/trading/market/market";
import { feed } from "@/server/trading/market/replay";
import type { MarketData } from "@/server/trading/market/rows";
import { lastPrice } from "@/server/trading/market/tape";
import type { Side } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { type Agent, onTagged } from "@/server/workspace/agent";
import { flatMarket } from "./market";
import { MemoryDatabase } from "./memory-store";
import { shippedPolicy } from "./shipped-policy";

export const SCRIPTED = "scripted";

/** Files what a test tells it to. It holds L2, as the agent that files a shipped desk's orders does. */
export const scripted: Agent = {
  id: SCRIPTED,
  role: "Files what a test tells it to",
  space: "portfolio",
  clearance: "confidential",
  publishes: [Intent],
  subscriptions: [],
};

/** Takes the council's place, so that nothing trades unless a test says so. */
const idle: Agent = {
  id: "idle",
  role: "Holds",
  space: "research",
  clearance: "internal",
  publishes: [DecisionClosed],
  subscriptions: [onTagged([BarClosed], () => DecisionClosed.draft({ result: "no-signal" }))],
};

/** A set of global policy files, from their sources. */
export function policyOf(...sources: string[]): PolicySet {
  const files = sources.map((source, index) => ({ name: `file-${index}`, scope: "global" as const, source }));
  return { version: sha256(sources.join()).slice(0, 12), files };
}

export const defaultPolicy = (...added: string[]) => policyOf(shippedPolicy("default").source, ...added);
export const councilPolicy = (...added: string[]) => defaultPolicy(shippedPolicy("council").source, ...added);
export const NO_LIMITS = policyOf("rules: []");

export interface TestDeskOptions {
  /** Left out, the desk is kept in memory. */
  db?: Database;
  name?: string;
  /** A server that shares the database takes over paper desks, and leaves backtests alone. */
  kind?: "paper" | "backtest";
  data?: MarketData;
  config?: Partial<z.input<typeof deskConfigSchema>>;
  policy?: PolicySet;
  /** Keep the council's analysts, which otherwise stay out. */
  council?: boolean;
  agents?(standard: readonly Agent[]): Agent[];
  broker?(paper: Broker): Broker;
  /** The index of the first trading day. The default leaves enough history for a buy. */
  firstDay?: number;
  snapshotEvery?: number;
  team?: DeskParts["team"];
}

interface Filing extends Partial<PayloadOf<typeof Intent>> {
  limitPrice?: string;
  confidence?: number;
}

/** A real desk, standing after the close of its first day. The test drives it, and moves `clock.now`, the wall clock. */
export async function testDesk(options: TestDeskOptions = {}) {
  const { db, name = "test", data = flatMarket(), policy = defaultPolicy(), firstDay = 60 } = options;
  const market = new Market(data);
  const config = deskConfigSchema.parse({
    feed: { kind: "folder", path: "", fingerprint: "" },
    from: market.sessions[firstDay],
    ...options.config,
  });
  const clock = { now: Date.now() };
  const memory = new MemoryDatabase(name);
  const record =
    db && required(await createDesk(db, { name, kind: options.kind ?? "paper", config, policy }), "free name");
  const newStore = () => (db && record ? new PostgresStore(db, record) : memory.store());

  const compose: typeof composeDesk = (...parts) => {
    const blueprint = composeDesk(...parts);
    const standard = options.council
      ? blueprint.agents
      : [...blueprint.agents.filter(({ space }) => space !== "research"), idle];
    return { ...blueprint, agents: [...(options.agents?.(standard) ?? standard), scripted] };
  };
  const sleep = async (ms: number) => {
    clock.now += ms;
  };
  const ports = { now: () => clock.now, sleep, snapshotEvery: options.snapshotEvery };
  const ledger = db && record ? paperLedger(db, record.id) : memory.ledger();
  const open = () =>
    Desk.open({
      name,
      config,
      market,
      store: newStore(),
      ledger,
      ports,
      compose,
      broker: options.broker,
      team: options.team,
    });
  let filed = 0;

  const harness = {
    desk: await open(),
    record,
    market,
    clock,
    memory,

    /** Takes in commands, deadlines and the broker's answers, and commits. */
    async settle() {
      await harness.desk.settle();
      await harness.desk.commit();
    },

    /** Drops whatever is not committed, as a crash would. */
    async restart() {
      harness.desk = await open();
    },

    async step(days = 1) {
      for (let day = 0; day < days; day++) {
        await harness.desk.step();
        await harness.settle();
      }
    },

    async send(command: Command): Promise<CommandResult> {
      const entry = db && record ? await db.transaction((tx) => enqueue(tx, record, command)) : memory.enqueue(command);
      await harness.settle();
      return required(typeof entry === "number" ? db && (await resultOf(db, entry, 0)) : entry.result, "result");
    },

    /** Files an intent in a decision of its own without committing it, and returns the decision's id. */
    take(
      side: Side,
      quantity: number | string,
      symbol = "AAA",
      { limitPrice, confidence = 0.8, ...intent }: Filing = {},
    ) {
      const price = limitPrice ?? String(lastPrice(harness.desk.state, symbol)?.price ?? 100);
      const action = { symbol, side, quantity: String(quantity), limitPrice: price };
      const turn = harness.desk.take({
        publisher: scripted,
        opens: symbol,
        drafts: [intentFor(action, confidence, { key: `key ${++filed}`, ...intent })],
      });
      return required(turn.records[0], "intent").event.seq;
    },

    /** The same, and then settles. The limit is the last price unless given. */
    async file(side: Side, quantity: number | string, symbol?: string, filing?: Filing) {
      const decision = harness.take(side, quantity, symbol, filing);
      await harness.settle();
      return decision;
    },

    /** A price between closes. `afterMs` moves the desk's clock. */
    async quote(symbol: string, price: number, { freshForMs = 60_000, afterMs = 0 } = {}) {
      const time = harness.desk.summary().time + afterMs;
      harness.desk.take({
        publisher: feed,
        time,
        drafts: [Quoted.draft({ symbol, price, freshUntil: time + freshForMs })],
      });
      await harness.settle();
    },

    /** Committed events, of one decision or of the whole log. */
    async events(decision?: number): Promise<DeskEvent[]> {
      const store = newStore();
      await store.load();
      const all: DeskEvent[] = [];
      for await (const page of store.eventsAfter(0)) all.push(...page);
      return all.filter((event) => decision === undefined || event.decision === decision);
    },

    async payloads<Payload>(type: EventType<Payload>, decision?: number): Promise<Payload[]> {
      return (await harness.events(decision)).filter(type.is).map(({ payload }) => payload);
    },

    /** How a decision ended, or undefined while it is open. */
    async ending(decision: number) {
      return (await harness.payloads(DecisionClosed, decision)).at(-1);
    },
  };

  if (!db) memory.enqueue({ do: "load-policy", ...policy });
  await harness.send({ do: "set-level", agent: SCRIPTED, level: 2, granted: true, reason: "For a test" });
  await harness.step();
  return harness;
}

export type TestDesk = Awaited<ReturnType<typeof testDesk>>;
