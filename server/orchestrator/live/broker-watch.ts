import { reconcile, reconciler } from "@/server/governance/controls/reconciler";
import { formatId } from "@/server/mesh/ids";
import type { Desk } from "@/server/orchestrator/desk";
import type { BrokerReport } from "@/server/trading/brokers/broker";
import type { Holdings } from "@/server/trading/brokers/venue";
import { sum } from "@/server/trading/money";
import { isLive, type OpenOrder, openOrders } from "@/server/trading/orders/open-orders";
import { book } from "@/server/trading/portfolio/book";
import { Errand } from "./errand";
import type { Sources } from "./sources";

const RECONCILE_EVERY_MS = 60_000;
const RETRY_MS = 5_000;
/** For each open order, which keeps far below any broker's rate limit. */
const ASK_EVERY_MS = 1_000;
/** A broker's positions can trail its reports of fills. */
const QUIET_FOR_MS = 5_000;
const FAILURES_TOLERATED = 2;

function isNews({ status, fills }: BrokerReport, { state, filled }: OpenOrder): boolean {
  return status !== "working" || state !== "working" || sum(fills.map(({ quantity }) => quantity)).gt(filled);
}

/** Follows a live desk's open orders, and compares its books with the broker's account. */
export class BrokerWatch {
  private hasCompared = false;
  private books: { cash: string; since: number };
  private readonly reports = new Errand<BrokerReport[]>();
  private readonly holdings = new Errand<{ atBroker: Holdings; books: object }>();

  constructor(
    private readonly desk: Desk,
    private readonly name: string,
    private readonly symbols: readonly string[],
    private readonly sources: Sources,
    private readonly raise: (title: string, error: unknown) => void,
  ) {
    this.books = { cash: desk.state.read(book).cash, since: -Infinity };
  }

  /** No decision opens until the books have been compared, nor while they cannot be. */
  get isReconciled(): boolean {
    return !this.sources.holdings || (this.hasCompared && this.holdings.failures === 0);
  }

  tick(): void {
    this.followOrders();
    this.compare();
  }

  private followOrders(): void {
    const { desk, reports } = this;
    desk.takeReports(
      reports.collect(
        (error) =>
          reports.failures > FAILURES_TOLERATED && this.raise("The broker does not answer about orders", error),
      ) ?? [],
    );
    const open = openOrders(desk.state)
      .filter((order) => isLive(order) && order.state !== "stored")
      .map((order) => ({ ...order }));
    if (open.length === 0) return;
    reports.start(ASK_EVERY_MS * open.length, async () => {
      const replies = await Promise.allSettled(
        open.map(async (order) => {
          const reply = await this.sources.broker.lookup(formatId(this.name, order.id));
          return reply === "missing" ? [] : reply.filter((report) => isNews(report, order));
        }),
      );
      const news = replies.flatMap((reply) => (reply.status === "fulfilled" ? reply.value : []));
      const failure = replies.find((reply) => reply.status === "rejected");
      return failure && news.length === 0 ? Promise.reject(failure.reason) : news;
    });
  }

  private compare(): void {
    const {
      desk,
      holdings,
      sources: { holdings: fetchHoldings },
    } = this;
    if (!fetchHoldings) return;
    const { cash } = desk.state.read(book);
    if (cash !== this.books.cash) this.books = { cash, since: Date.now() };
    const found = holdings.collect((error) => {
      if (!this.hasCompared || holdings.failures > FAILURES_TOLERATED)
        this.raise("The broker's account cannot be read", error);
    });
    // An answer from before the last fill says nothing about the books as they are now.
    if (found?.books === this.books) {
      desk.take({ publisher: reconciler, drafts: reconcile(desk.state, this.symbols, found.atBroker) });
      this.hasCompared = true;
    }
    const { books } = this;
    if (Date.now() - books.since < QUIET_FOR_MS) return;
    holdings.start(this.isReconciled ? RECONCILE_EVERY_MS : RETRY_MS, async () => ({
      books,
      atBroker: await fetchHoldings(),
    }));
  }
}
