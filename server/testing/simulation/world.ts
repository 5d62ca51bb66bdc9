import { stops } from "@/server/governance/controls/controls";
import { deskConfigSchema } from "@/server/orchestrator/config";
import { Desk, type DeskParts } from "@/server/orchestrator/desk";
import { composeDesk } from "@/server/orchestrator/desks/compose";
import { councilPolicy, SCRIPTED, scripted } from "@/server/testing/desk";
import { MemoryDatabase } from "@/server/testing/memory-store";
import type { Broker, BrokerOrder, BrokerReport } from "@/server/trading/brokers/broker";
import { Market } from "@/server/trading/market/market";
import type { MarketData } from "@/server/trading/market/rows";
import { ExposureReserved, OrderStored, OrderUnknown } from "@/server/trading/orders/events";
import { simulateMarket } from "@/server/trading/simulation/simulate";
import { Dice } from "./dice";

const HISTORY_DAYS = 62;
export const TRADING_DAYS = 16;
const POLICY = councilPolicy("rules: []\nsettings: { entry-stance: 0.65, exit-stance: 0.4 }");

export class Crash extends Error {}

/** Changes the production code, to show that the simulation notices. */
export type Bug = (parts: DeskParts) => DeskParts;

/** Thin days make partial fills, and one instrument splits on the way. */
function roughen(data: MarketData, dice: Dice): MarketData {
  const { date, symbol } = dice.pick(data.bars.slice(-4 * TRADING_DAYS));
  const bars = data.bars.map((bar) => {
    const scale = bar.symbol === symbol && bar.date >= date ? 0.5 : 1;
    const [open = 0, high = 0, low = 0, close = 0] = [bar.open, bar.high, bar.low, bar.close].map(
      (price) => price * scale,
    );
    return { ...bar, open, high, low, close, volume: dice.maybe(0.15) ? dice.between(0, 3000) : bar.volume };
  });
  const actions = [...data.actions, { date, symbol, type: "split" as const, value: 2 }].sort((a, b) =>
    a.date.localeCompare(b.date),
  );
  return { ...data, bars, actions };
}

/** Everything around a desk that can go wrong, drawn from one seed. */
export class World {
  readonly dice: Dice;
  readonly db = new MemoryDatabase("sim");
  readonly market: Market;
  readonly config;
  /** What was seen to go wrong at the moment of a send. */
  readonly misdeeds: string[] = [];
  now = 1_800_000_000_000;
  crashes = 0;
  private crashRate: number;
  private outageRate: number;
  private readonly everReported: BrokerReport[] = [];

  constructor(
    seed: number,
    private readonly bug: Bug = (parts) => parts,
  ) {
    const dice = new Dice(seed);
    this.dice = dice;
    const feed = { symbols: 3, start: "2021-01-04", days: HISTORY_DAYS + TRADING_DAYS, seed, edge: 1 };
    this.market = new Market(roughen(simulateMarket(feed), dice));
    const rate = () => dice.pick([0, 0.1, 0.3]);
    this.config = deskConfigSchema.parse({
      feed: { kind: "simulated", ...feed },
      from: this.market.sessions[HISTORY_DAYS],
      seed,
      startCash: dice.pick(["20000", "100000"]),
      faults: { reject: rate(), delay: rate(), drop: rate(), repeat: rate() },
    });
    this.crashRate = dice.pick([0, 0.01, 0.04]);
    this.outageRate = dice.pick([0, 0.1, 0.5]);
    this.db.enqueue({ do: "load-policy", ...POLICY });
    this.db.enqueue({ do: "set-level", agent: SCRIPTED, level: 2, granted: true, reason: "" });
  }

  calm() {
    this.crashRate = 0;
    this.outageRate = 0;
  }

  /** A new process on the same database and broker. It can die just before or just after any call to either. */
  start({ fromFirstEvent = false } = {}): Promise<Desk> {
    let isDead = false;
    const mayDie = () => {
      if (!isDead && this.dice.maybe(this.crashRate)) isDead = ++this.crashes > 0;
      if (isDead) throw new Crash();
    };
    const mortal = <T extends object>(service: T, except = ""): T =>
      Object.fromEntries(
        Object.entries(service).map(([name, call]) => {
          const guarded = async (...args: unknown[]) => {
            mayDie();
            const result = await call(...args);
            mayDie();
            return result;
          };
          return [name, name === except ? call : guarded];
        }),
      ) as T;

    const store = this.db.store();
    const load = async () => ({ ...(await store.load()), ...(fromFirstEvent && { snapshot: null }) });
    const parts: DeskParts = {
      name: this.db.name,
      config: this.config,
      market: this.market,
      store: mortal({ ...store, load }, "eventsAfter"),
      ledger: this.db.ledger(),
      ports: { now: () => this.now, sleep: async () => {}, snapshotEvery: 300 },
      broker: (paper) => mortal(this.unreliable(paper)),
      compose: (...args) => {
        const blueprint = composeDesk(...args);
        return { ...blueprint, agents: [...blueprint.agents, scripted] };
      },
    };
    return Desk.open(this.bug(parts));
  }

  /** On top of the paper broker's own faults: calls that fail, and reports out of order or from long ago. */
  private unreliable(paper: Broker): Broker {
    const flaky = async <T>(call: () => Promise<T>): Promise<T> => {
      if (this.dice.maybe(this.outageRate / 2)) throw new Error("The connection was refused");
      const reply = await call();
      if (this.dice.maybe(this.outageRate / 2)) throw new Error("The connection was reset");
      return reply;
    };
    return {
      place: (order) => {
        this.witness(order);
        return flaky(() => paper.place(order));
      },
      lookup: (clientId) => flaky(() => paper.lookup(clientId)),
      cancel: (clientId) => flaky(() => paper.cancel(clientId)),
      reports: async () => {
        const fresh = await paper.reports();
        const stale = this.everReported.filter(
          ({ fills }) => fills.every(({ id }) => this.isBooked(id)) && this.dice.maybe(0.1),
        );
        this.everReported.push(...fresh);
        return this.dice.shuffle([...fresh, ...stale]);
      },
    };
  }

  private isBooked(fill: string) {
    return this.db.events.some(
      ({ type, payload }) => type === "order.filled" && (payload as { id: string }).id === fill,
    );
  }

  private witness(order: BrokerOrder) {
    const { events, inbox } = this.db;
    const id = events.filter(OrderStored.is).find(({ payload }) => payload.clientId === order.clientId)?.payload.order;
    if (!id) this.misdeeds.push(`${order.clientId} was sent without being stored`);
    if (events.filter(OrderUnknown.is).some(({ payload }) => payload.order === id)) {
      this.misdeeds.push(`${order.clientId} was sent again after it became unknown`);
    }
    const agent = events.filter(ExposureReserved.is).find(({ payload }) => payload.order === id)?.payload.agent ?? "";
    const commands = inbox.map(({ command }) => command);
    const isLifted = (control: string) => commands.some((command) => command.do === "lift" && command.id === control);
    if (
      commands.some(
        (command) => command.do === "impose" && !isLifted(command.id) && stops(command, { ...order, agent }),
      )
    ) {
      this.misdeeds.push(`${order.clientId} was sent after a halt`);
    }
  }
}
