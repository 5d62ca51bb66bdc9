import { and, eq, lte } from "drizzle-orm";
import type { Database } from "@/db/client";
import { events } from "@/db/schema/events";
import { fills } from "@/db/schema/fills";
import { orders } from "@/db/schema/orders";
import type { Person } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import { type Argument, caseAgainst, type Vote, votesIn } from "@/server/governance/approvals/case-against";
import { type Change, impactOf } from "@/server/governance/approvals/impact";
import { type TradeDetail, tradeDetailOf } from "@/server/governance/approvals/trade-request";
import { GateChecked } from "@/server/governance/gates/events";
import { type Outlook, Simulated } from "@/server/governance/risk/outlook";
import { type Petition, petitionSchema } from "@/server/governance/trust/petitions";
import { clears } from "@/server/mesh/classification";
import { EventStore } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import type { AgentSummary } from "@/server/orchestrator/agent-summary";
import { type DeskRecord, deskNamed } from "@/server/orchestrator/registry";
import { required } from "@/server/platform/errors";
import { type Answer, answersTo, type RequestRow, requestWithId } from "./rows";

export interface TradeCard extends TradeDetail {
  against: Argument[];
  votes: (Vote & { record: AgentSummary | undefined })[];
  impact: Change[];
  outlook: Outlook | undefined;
  /** On the desk's clock: now while the request is open, else when it was asked. */
  priceAgeMs: number;
  /** What has become of the order. */
  progress: Pick<typeof orders.$inferSelect, "state" | "quantity" | "reason">;
  fills: Pick<typeof fills.$inferSelect, "seq" | "filledOn" | "quantity" | "price" | "fee">[];
}

export interface RequestCard extends Omit<RequestRow, "decision" | "deskId"> {
  decision: string | null;
  answers: Answer[];
  trade: TradeCard | null;
  petition: Petition | null;
  selfApproval: boolean;
  now: number;
}

async function tradeCard(db: Database, person: Person, row: RequestRow, desk: DeskRecord): Promise<TradeCard> {
  const detail = tradeDetailOf(row);
  const upToRequest = and(eq(events.decision, required(row.decision, "decision")), lte(events.seq, row.seq));
  const history = (await new EventStore(db, desk).read(upToRequest))
    .map(({ event }) => event)
    .filter(({ classification }) => clears(person.clearance, classification));
  const filing = history.filter(GateChecked.is).findLast(({ payload }) => payload.intent === detail.order);
  const [order] = await db
    .select()
    .from(orders)
    .where(and(eq(orders.desk, desk.id), eq(orders.seq, detail.order)));
  const { state, quantity, reason } = required(order, "order");
  const deskTime = row.state === "open" ? desk.summary?.time : history.at(-1)?.time;
  return {
    ...detail,
    against: caseAgainst(history, detail.terms.side),
    votes: votesIn(history).map((vote) => ({
      ...vote,
      record: desk.summary?.agents.find(({ id }) => id === vote.voter),
    })),
    impact: impactOf(detail, filing?.payload.checks ?? []),
    outlook: history.filter(Simulated.is).find(({ payload }) => payload.intent === detail.order)?.payload,
    priceAgeMs: (deskTime ?? detail.priceAt) - detail.priceAt,
    progress: { state, quantity, reason },
    fills: await db
      .select({
        seq: fills.seq,
        filledOn: fills.filledOn,
        quantity: fills.quantity,
        price: fills.price,
        fee: fills.fee,
      })
      .from(fills)
      .where(and(eq(fills.desk, desk.id), eq(fills.order, detail.order)))
      .orderBy(fills.seq),
  };
}

/** All that a person needs to judge one request, and what became of it. */
export async function requestCard(db: Database, person: Person, id: string): Promise<RequestCard> {
  const row = await requestWithId(db, person, id);
  const desk = await deskNamed(db, row.desk);
  const { deskId: _, ...shown } = row;
  const trade = row.topic === "trade" ? await tradeCard(db, person, row, desk) : null;
  return {
    ...shown,
    trade,
    petition: petitionSchema.safeParse(row.detail).data ?? null,
    detail: trade ? null : row.detail,
    decision: row.decision === null ? null : formatId(row.desk, row.decision),
    answers: (await answersTo(db, [row]))(row),
    selfApproval: await maySelfApprove(db),
    now: Date.now(),
  };
}
