import { and, eq, gt, lte } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { snapshots } from "@/db/schema/desks";
import { fills } from "@/db/schema/fills";
import type { DeskEvent } from "@/server/mesh/event";
import { formatId } from "@/server/mesh/ids";
import { Broken, type Finding, findingOf } from "@/server/observability/audit/finding";
import { messageOf } from "@/server/platform/errors";
import { firstDifference } from "@/server/platform/first-difference";
import { OrderFilled } from "@/server/trading/orders/events";
import { blueprintOf, NO_MARKET } from "./desks/blueprint-of";
import { fillRowOf } from "./read-models/trading";
import type { DeskRecord } from "./registry";
import { type Blueprint, Runtime, type Saved } from "./runtime";
import { type DeskSummary, summarise } from "./summary";
import { usableSnapshot } from "./writer";

function assertAgree(where: string, stored: unknown, rebuilt: unknown): void {
  const found = firstDifference(stored, rebuilt);
  if (!found) return;
  const place = found.path ? `${where}, at ${found.path}` : where;
  throw new Broken(
    place,
    "It does not follow from the events.",
    `The database has ${found.left}, and the events give ${found.right}.`,
  );
}

/** The figures of a summary that follow from events alone. */
function figuresOf(
  { cash, freeCash, nav, realised, dividends, positions, agents }: DeskSummary,
  other: DeskSummary,
): object {
  // Which agents a desk has is not in its events, so only those on both sides can be compared.
  const shared = agents.filter(({ id }) => other.agents.some((agent) => agent.id === id));
  return {
    positions: Object.fromEntries(
      positions.map(({ symbol, quantity, cost, value }) => [symbol, { quantity, cost, value }]),
    ),
    ...{ cash, freeCash, nav, realised, dividends },
    agents: Object.fromEntries(shared.map(({ id, level, trust }) => [id, { level, trust }])),
  };
}

/** What was tampered with can have any form, so a failure to read it is a finding too. */
function reading<T>(where: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new Broken(where, "It cannot be read.", messageOf(error));
  }
}

/** Rebuilds a desk's state from its events, and compares it with the stored snapshot, fills and summary. */
export class StateCheck {
  private readonly blueprint: Blueprint;
  private readonly runtime: Runtime;
  private snapshot: Saved | undefined;
  private finding: Finding | null = null;

  private constructor(
    private readonly tx: Transaction,
    private readonly desk: DeskRecord,
  ) {
    this.blueprint = blueprintOf(desk.config);
    this.runtime = new Runtime(desk.name, this.blueprint, Date.now);
  }

  static async begin(tx: Transaction, desk: DeskRecord): Promise<StateCheck> {
    const check = new StateCheck(tx, desk);
    const [stored = null] = await tx.select().from(snapshots).where(eq(snapshots.desk, desk.id));
    check.finding = await findingOf(() => {
      check.snapshot = reading("the snapshot", () => usableSnapshot(stored, check.blueprint));
    });
    return check;
  }

  /** A finding is held back until the end, since a fault in the log itself would explain it. */
  async take(events: readonly DeskEvent[]): Promise<void> {
    this.finding ??= await findingOf(async () => {
      const after = this.runtime.saved.seq;
      for (const event of events) this.replay(event);
      await this.compareFills(events, after, this.runtime.saved.seq);
    });
  }

  async finish(): Promise<Finding | null> {
    this.finding ??= await findingOf(async () => {
      const { summary, lastSeq } = this.desk;
      if (this.snapshot) throw new Broken("the snapshot", `It is of event ${this.snapshot.seq}, which the log lacks.`);
      await this.compareFills([], lastSeq, Number.MAX_SAFE_INTEGER);
      if (lastSeq === 0) return;
      const rebuilt = summarise(this.runtime, this.blueprint.agents, NO_MARKET.asOf(""), false);
      const where = "the desk's summary";
      if (!summary) throw new Broken(where, "It is missing.");
      const stored = reading(where, () => figuresOf(summary, rebuilt));
      assertAgree(where, stored, figuresOf(rebuilt, summary));
    });
    return this.finding;
  }

  private replay(event: DeskEvent): void {
    reading(`event ${formatId(event.desk, event.seq)}`, () => this.runtime.replay(event));
    if (event.seq !== this.snapshot?.seq) return;
    assertAgree("the snapshot", this.snapshot.state, JSON.parse(JSON.stringify(this.runtime.saved.state)));
    this.snapshot = undefined;
  }

  private async compareFills(events: readonly DeskEvent[], after: number, through: number): Promise<void> {
    const { id, name } = this.desk;
    const rows = await this.tx
      .select()
      .from(fills)
      .where(and(eq(fills.desk, id), gt(fills.seq, after), lte(fills.seq, through)));
    const stored = new Map(rows.map(({ desk: _, ...row }) => [row.seq, row]));
    const logged = new Map(
      events.flatMap((event) => (OrderFilled.is(event) && !event.hypothetical ? [[event.seq, fillRowOf(event)]] : [])),
    );
    for (const seq of new Set([...logged.keys(), ...stored.keys()])) {
      assertAgree(`fill ${formatId(name, seq)}`, stored.get(seq), logged.get(seq));
    }
  }
}
