import { eq } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { snapshots } from "@/db/schema/desks";
import type { DeskEvent } from "@/server/mesh/event";
import { Broken, eventNamed, type Finding, findingOf } from "@/server/observability/audit/finding";
import { messageOf } from "@/server/platform/errors";
import { blueprintOf, NO_MARKET } from "./desks/blueprint-of";
import { decisionRows } from "./read-models/decisions";
import { fillRows, orderRows } from "./read-models/trading";
import type { DeskRecord } from "./registry";
import { type Blueprint, Runtime, type Saved } from "./runtime";
import { type DeskSummary, summarise } from "./summary";
import { assertAgree, TableCheck } from "./table-check";
import { usableSnapshot } from "./writer";

const COMPARED = { fill: fillRows, order: orderRows, decision: decisionRows };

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
    cash,
    freeCash,
    nav,
    realised,
    dividends,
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

/** Rebuilds a desk's state from its events, and compares it with the stored snapshot, tables and summary. */
export class StateCheck {
  private readonly blueprint: Blueprint;
  private readonly runtime: Runtime;
  private readonly tables: TableCheck[];
  private snapshot: Saved | undefined;
  private finding: Finding | null = null;

  private constructor(
    tx: Transaction,
    private readonly desk: DeskRecord,
  ) {
    this.blueprint = blueprintOf(desk.config);
    this.runtime = new Runtime(desk.name, this.blueprint, Date.now);
    this.tables = Object.entries(COMPARED).map(([noun, model]) => new TableCheck(tx, desk, noun, model));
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
      for (const event of events) this.replay(event);
      for (const table of this.tables) await table.take(events, this.runtime.saved.seq);
    });
  }

  async finish(): Promise<Finding | null> {
    this.finding ??= await findingOf(async () => {
      const { summary, lastSeq } = this.desk;
      if (this.snapshot) throw new Broken("the snapshot", `It is of event ${this.snapshot.seq}, which the log lacks.`);
      for (const table of this.tables) await table.finish();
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
    reading(eventNamed(event.desk, event.seq), () => this.runtime.replay(event));
    if (event.seq !== this.snapshot?.seq) return;
    assertAgree("the snapshot", this.snapshot.state, JSON.parse(JSON.stringify(this.runtime.saved.state)));
    this.snapshot = undefined;
  }
}
