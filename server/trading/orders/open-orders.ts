import { type DeskEvent, type EventRef, refOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { CorporateActionApplied, MarketOpened } from "@/server/trading/market/events";
import type { Day } from "@/server/trading/market/rows";
import { type Amount, Decimal, decimal } from "@/server/trading/money";
import { DecisionClosed } from "@/server/transactions/decisions";
import {
  CancelRequested,
  ExposureReleased,
  ExposureReserved,
  OrderAccepted,
  type OrderEnd,
  OrderEnded,
  OrderFilled,
  OrderStored,
  OrderUnknown,
  PositionApproved,
  SizeCommitted,
  Withdrawn,
} from "./events";
import { notionalOf, type Terms } from "./terms";

export interface OpenOrder extends Terms {
  id: number;
  agent: string;
  state: "waiting" | "approved" | "stored" | "working" | "unknown" | "ended";
  /** The part of the quantity that still counts as exposure. */
  reserved: Amount;
  filled: Amount;
  /** The highest price paid, or the lowest received. */
  worstFill: Amount | null;
  /** New shares per old, over the splits since the order was made. */
  splitRatio: Amount;
  storedOn: Day | null;
  cancelling: boolean;
  end: { end: OrderEnd; reason: string } | null;
  last: EventRef;
}

interface Orders {
  open: Record<number, OpenOrder>;
  /** Today's orders, for the rate limits and for adding up small orders in one name. */
  today: { id: number; at: number; symbol: string; side: Terms["side"]; notional: Amount }[];
}

/** It has been handed to the broker, and may still fill. */
export function isLive({ state }: OpenOrder): boolean {
  return state === "stored" || state === "working" || state === "unknown";
}

export const orders = defineProjection<Orders>(
  "orders",
  () => ({ open: {}, today: [] }),
  (on) => {
    const change =
      <Payload extends { order: number }>(to: (payload: Payload, order: OpenOrder) => Partial<OpenOrder>) =>
      ({ open }: Orders, event: DeskEvent<Payload>): void => {
        const order = open[event.payload.order];
        if (order) Object.assign(order, to(event.payload, order), { last: refOf(event) });
      };
    return [
      on(ExposureReserved, ({ open, today }, event) => {
        const { order: id, agent, symbol, side, quantity, limitPrice } = event.payload;
        open[id] = {
          id,
          agent,
          symbol,
          side,
          quantity,
          limitPrice,
          state: "waiting",
          reserved: quantity,
          filled: "0",
          worstFill: null,
          splitRatio: "1",
          storedOn: null,
          cancelling: false,
          end: null,
          last: refOf(event),
        };
        today.push({ id, at: event.time, symbol, side, notional: notionalOf(event.payload).toString() });
      }),
      on(
        PositionApproved,
        change(() => ({ state: "approved" })),
      ),
      on(
        SizeCommitted,
        change(({ quantity }) => ({ quantity, reserved: quantity })),
      ),
      on(
        OrderStored,
        change(({ date }) => ({ state: "stored", storedOn: date })),
      ),
      on(
        OrderAccepted,
        change(() => ({ state: "working" })),
      ),
      on(
        OrderUnknown,
        change(() => ({ state: "unknown" })),
      ),
      on(
        CancelRequested,
        change(() => ({ cancelling: true })),
      ),
      on(
        OrderFilled,
        change(({ quantity, price }, order) => afterFill(order, quantity, price)),
      ),
      on(
        OrderEnded,
        change(({ end, reason }) => ({ state: "ended", end: { end, reason } })),
      ),
      on(
        ExposureReleased,
        change(() => ({ reserved: "0" })),
      ),
      on(
        Withdrawn,
        change(() => ({ reserved: "0" })),
      ),
      on(DecisionClosed, (state, { decision }) => {
        for (const order of Object.values(state.open)) {
          if (order.last.decision !== decision || isLive(order)) continue;
          delete state.open[order.id];
          if (order.storedOn === null) state.today = state.today.filter(({ id }) => id !== order.id);
        }
      }),
      on(MarketOpened, (state) => {
        state.today = [];
        // Only a saga that ended in an incident leaves an order behind.
        for (const { id, state: stage, reserved } of Object.values(state.open)) {
          if (stage === "ended" && reserved !== "0") delete state.open[id];
        }
      }),
      on(CorporateActionApplied, ({ open }, { payload: { symbol, type, value } }) => {
        for (const order of Object.values(open)) {
          if (type === "split" && order.symbol === symbol)
            order.splitRatio = decimal(order.splitRatio).times(value).toString();
        }
      }),
    ];
  },
);

function afterFill(order: OpenOrder, quantity: Amount, price: Amount): Partial<OpenOrder> {
  const prices = [price, order.worstFill ?? price];
  return {
    filled: decimal(order.filled).plus(quantity).toString(),
    reserved: Decimal.max(0, decimal(order.reserved).minus(quantity)).toString(),
    worstFill: (order.side === "buy" ? Decimal.max(...prices) : Decimal.min(...prices)).toString(),
  };
}

export function openOrders(state: StateReader): OpenOrder[] {
  return Object.values(state.read(orders).open);
}

export function orderById(state: StateReader, id: number): OpenOrder | undefined {
  return state.read(orders).open[id];
}
