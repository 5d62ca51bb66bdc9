import { fills } from "@/db/schema/fills";
import { marks } from "@/db/schema/marks";
import { orders } from "@/db/schema/orders";
import {
  CancelRequested,
  ExposureReserved,
  OrderAccepted,
  OrderEnded,
  OrderFilled,
  OrderStored,
  OrderUnknown,
  Withdrawn,
} from "@/server/trading/orders/events";
import { Marked } from "@/server/trading/portfolio/book";
import { defineReadModel } from "./rows";

/** A quote marks the same day again, and the last mark stands. */
export const markRows = defineReadModel(marks, { key: "date", replaces: true }, (on) => {
  on(Marked, (rows, { payload }) => rows.insert(payload));
});

export const orderRows = defineReadModel(orders, { key: "seq" }, (on) => {
  on(ExposureReserved, (rows, { decision, time, payload }) =>
    rows.insert({ ...payload, seq: payload.order, decision: decision ?? 0, time, state: "waiting" }),
  );
  on(OrderStored, (rows, { payload: { order, quantity } }) => rows.update(order, { state: "stored", quantity }));
  on(OrderAccepted, (rows, { payload }) => rows.update(payload.order, { state: "working" }));
  on(OrderUnknown, (rows, { payload }) => rows.update(payload.order, { state: "unknown" }));
  on(OrderEnded, (rows, { payload: { order, end, reason } }) => rows.update(order, { state: end, reason }));
  on(CancelRequested, (rows, { payload: { order, control } }) => rows.update(order, { control }));
  on(Withdrawn, (rows, { payload: { order, reason, control } }) =>
    rows.update(order, { state: "withdrawn", reason, control }),
  );
});

export const fillRows = defineReadModel(fills, { key: "seq" }, (on) => {
  on(OrderFilled, (rows, { seq, decision, payload: { order, decidedOn, date, symbol, side, quantity, price, fee } }) =>
    rows.insert({ seq, decision: decision ?? 0, order, decidedOn, filledOn: date, symbol, side, quantity, price, fee }),
  );
});
