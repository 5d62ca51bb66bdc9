import assert from "node:assert/strict";
import { PersonAnswered, RequestOpened } from "@/server/governance/approvals/requests";
import { GateChecked } from "@/server/governance/gates/events";
import { verifyLog } from "@/server/observability/audit/verify";
import type { Desk } from "@/server/orchestrator/desk";
import { ancestorsOf } from "@/server/testing/runtime";
import { paperBroker } from "@/server/trading/brokers/paper";
import { CorporateActionApplied } from "@/server/trading/market/events";
import { decimal, ZERO } from "@/server/trading/money";
import { OrderEnded, OrderFilled, OrderStored } from "@/server/trading/orders/events";
import { book } from "@/server/trading/portfolio/book";
import { DecisionClosed } from "@/server/transactions/decisions";
import { IncidentRaised } from "@/server/transactions/incidents";
import { RequestClosed } from "@/server/transactions/outcomes";
import { SagaEnded, SagaStarted } from "@/server/transactions/saga/events";
import type { World } from "./world";

function atMostOneOrderPerIntent({ db, misdeeds }: World) {
  assert.deepEqual(misdeeds, []);
  const stored = db.events.filter(OrderStored.is).map(({ payload }) => payload);
  assert.equal(new Set(stored.map(({ order }) => order)).size, stored.length, "An intent has two orders");
  for (const { cancelled: _, ...placed } of db.paperOrders.values()) {
    const { order: _id, ...terms } = stored.find(({ clientId }) => clientId === placed.clientId) ?? {};
    assert.deepEqual(placed, terms, `The broker holds ${placed.clientId}, which the desk did not store in that form`);
  }
}

function noOrderWithoutGatesAndApprovals({ db: { events } }: World) {
  for (const stored of events.filter(OrderStored.is)) {
    const history = ancestorsOf(stored, events);
    const reviews = history
      .filter(GateChecked.is)
      .map(({ payload }) => payload)
      .filter(({ intent }) => intent === stored.payload.order);
    const name = stored.payload.clientId;
    for (const stage of ["filing", "send"])
      assert(
        reviews.some((review) => review.stage === stage),
        `${name} missed the gate at ${stage}`,
      );
    assert(
      reviews.every(({ verdict }) => verdict === "allow" || verdict === "escalate"),
      `${name} was sent against the gate's verdict`,
    );
    if (reviews.every(({ verdict }) => verdict === "allow")) continue;

    const needed = history.find(RequestOpened.is)?.payload.approvers ?? Number.POSITIVE_INFINITY;
    const answers = history.filter(PersonAnswered.is).map(({ payload }) => payload);
    const isApproved = history.filter(RequestClosed.is).some(({ payload }) => payload.state === "approved");
    assert(isApproved && answers.every(({ choice }) => choice === "approve"), `${name} was not approved`);
    assert(new Set(answers.map(({ by }) => by)).size >= needed, `${name} has too few approvers`);
    assert(
      answers.every(({ amount = "1e9" }) => decimal(stored.payload.quantity).lte(amount)),
      `${name} ignores a reduction`,
    );
  }
}

function everySagaEndsOrEscalates({ db: { events } }: World) {
  const ended = new Set(events.filter(SagaEnded.is).map(({ payload }) => payload.saga));
  const askedOfPeople = events.filter(RequestOpened.is).filter(({ payload }) => payload.topic === "saga");
  const escalated = new Set([...events.filter(IncidentRaised.is), ...askedOfPeople].map(({ decision }) => decision));
  // The council trades to the end, and an order of the last days cannot have run its course.
  const lastDays = events.filter(({ type }) => type === "clock.opened").at(-4)?.seq ?? 0;
  for (const { seq, decision } of events.filter(SagaStarted.is)) {
    assert(ended.has(seq) || escalated.has(decision) || seq > lastDays, `Saga ${seq} neither ended nor escalated`);
  }
  const closed = new Set(events.filter(DecisionClosed.is).map(({ decision }) => decision));
  for (const { seq } of events.filter(({ seq, decision }) => seq === decision && seq < lastDays)) {
    assert(closed.has(seq) || escalated.has(seq), `Decision ${seq} never closed`);
  }
  const failures = events.filter(
    ({ type, payload }) => type.startsWith("mesh.d") && (payload as { agent: string }).agent !== "broker",
  );
  assert.deepEqual([...failures, ...events.filter(({ domain }) => domain === "workspace")], [], "An agent failed");
}

async function theBooksBalance({ db, config, market }: World, desk: Desk) {
  let cash = decimal(config.startCash);
  const shares: Record<string, typeof cash> = {};
  for (const event of db.events) {
    if (OrderFilled.is(event)) {
      const { symbol, side, quantity, price, fee } = event.payload;
      const sign = side === "buy" ? 1 : -1;
      cash = cash.minus(decimal(quantity).times(price).times(sign)).minus(fee);
      shares[symbol] = decimal(event.payload.shares)
        .times(sign)
        .plus(shares[symbol] ?? 0);
      assert(cash.gte(0) && shares[symbol].gte(0), `Event ${event.seq} overdraws the account`);
    } else if (CorporateActionApplied.is(event)) {
      const { symbol, type, value } = event.payload;
      const scaled = (shares[symbol] ?? ZERO).times(value);
      if (type === "split") shares[symbol] = scaled;
      else cash = cash.plus(scaled);
    }
  }
  const { positions, cash: booked } = desk.state.read(book);
  assert.equal(booked, cash.toString(), "Cash does not follow from the fills");
  for (const symbol of market.symbols)
    assert.equal(positions[symbol]?.quantity ?? "0", (shares[symbol] ?? ZERO).toString());

  const truth = paperBroker(db.ledger(), market, () => desk.summary().date);
  for (const { order } of db.events.filter(OrderEnded.is).map(({ payload }) => payload)) {
    const reply = await truth.lookup(`${db.name}.${order}`);
    const theirs = reply === "missing" ? [] : reply.flatMap(({ fills }) => fills.map(({ id }) => id));
    const ours = db.events
      .filter(OrderFilled.is)
      .flatMap(({ payload }) => (payload.order === order ? [payload.id] : []));
    assert.deepEqual(ours, theirs, `The desk and the broker disagree on the fills of order ${order}`);
  }
}

async function theAuditVerifies({ db }: World) {
  const events = { lastSeq: db.records.length, pages: [db.records], hashesOf: () => new Map() };
  const { finding } = await verifyLog({ name: db.name, entries: [db.entries], head: db.head, events });
  assert.equal(finding, null);
}

async function rebuildingGivesTheStoredState(world: World, desk: Desk) {
  const stateOf = ({ state }: Desk) => JSON.stringify(state, (key, value) => (key === "reducers" ? undefined : value));
  for (const fromFirstEvent of [true, false]) {
    const rebuilt = await world.start({ fromFirstEvent });
    assert(
      stateOf(rebuilt) === stateOf(desk),
      `The state differs when rebuilt from ${fromFirstEvent ? "the log" : "a snapshot"}`,
    );
    assert.deepEqual(JSON.parse(JSON.stringify(rebuilt.summary())), world.db.summary);
  }
}

export const INVARIANTS = [
  atMostOneOrderPerIntent,
  noOrderWithoutGatesAndApprovals,
  everySagaEndsOrEscalates,
  theBooksBalance,
  theAuditVerifies,
  rebuildingGivesTheStoredState,
];
