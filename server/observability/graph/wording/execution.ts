import { formatLabel, formatMoney, formatNumber } from "@/server/platform/figures";
import { BrokerReported, BrokerSilent } from "@/server/trading/brokers/broker";
import {
  CancelRequested,
  ExposureReleased,
  ExposureReserved,
  LookupRequested,
  NotExecuted,
  OrderAccepted,
  OrderEnded,
  OrderFilled,
  OrderStored,
  OrderUnknown,
  PositionApproved,
  SizeCommitted,
  Withdrawn,
} from "@/server/trading/orders/events";
import { Funded, Marked, PeakReset, Recomputed } from "@/server/trading/portfolio/book";
import { ReversalAnswered, SagaEnded, SagaStarted, SagaStepped } from "@/server/transactions/saga/events";
import { count, orderWords, price, type Wording, wording } from "./wording";

const SILENCES = {
  "no-answer": "It did not answer",
  missing: "It knows no such order",
  unsent: "A halt came before the order was sent",
};

const ORDERS: Wording[] = [
  wording(ExposureReserved, "gate", (terms) => ({
    title: "Exposure reserved",
    summary: orderWords(terms),
    minor: true,
  })),
  wording(ExposureReleased, "execution", ({ reason }) => ({
    title: "Exposure released",
    summary: reason,
    minor: true,
  })),
  wording(Withdrawn, "desk", ({ reason }) => ({ title: "Order withdrawn", summary: reason })),
  wording(PositionApproved, "execution", () => ({ title: "Position approved", minor: true })),
  wording(NotExecuted, "execution", ({ reason }) => ({ title: "Not executed", summary: reason })),
  wording(SizeCommitted, "execution", ({ quantity }) => ({
    title: "Size committed",
    summary: count(Number(quantity), "share"),
    minor: true,
  })),
  wording(OrderStored, "execution", (terms) => ({
    title: "Order placed",
    summary: `${orderWords(terms)}, limit ${price(terms.limitPrice)}`,
  })),
  wording(OrderAccepted, "execution", () => ({ title: "Order accepted", minor: true })),
  wording(OrderUnknown, "execution", ({ reason }) => ({ title: "Order unknown", summary: reason, tone: "warning" })),
  wording(LookupRequested, "execution", () => ({ title: "Order looked up", minor: true })),
  wording(CancelRequested, "execution", ({ reason }) => ({
    title: "Cancel asked for",
    summary: reason,
    tone: "warning",
  })),
  wording(OrderFilled, "execution", (fill) => ({
    title: `${fill.side === "buy" ? "Bought" : "Sold"} ${formatNumber(fill.quantity)} ${fill.symbol}`,
    summary: `At ${price(fill.price)}, fee ${formatMoney(fill.fee)}`,
    tone: "positive",
  })),
  wording(OrderEnded, "execution", ({ end, reason }) => ({
    title: `Order ${end}`,
    summary: reason,
    ...(end === "filled" ? { minor: true } : { tone: end === "expired" ? "warning" : "negative" }),
  })),
  wording(BrokerReported, "execution", ({ status, fills, reason }) => ({
    title: `Reports ${status}`,
    summary: reason ?? count(fills.length, "fill"),
    minor: true,
  })),
  wording(BrokerSilent, "execution", ({ finding }) => ({
    title: "No word from the broker",
    summary: SILENCES[finding],
    tone: "warning",
  })),
];

const SAGAS: Wording[] = [
  wording(SagaStarted, "execution", ({ name }) => ({ title: `${formatLabel(name)} saga begins`, minor: true })),
  wording(SagaStepped, "execution", ({ step, state, reason }) => ({
    title: formatLabel(step),
    summary: `${formatLabel(state)}${reason ? `: ${reason}` : ""}`,
    ...(state === "escalated" ? { tone: "warning" } : { minor: true }),
  })),
  wording(ReversalAnswered, "execution", ({ confirmed, reason }) => ({
    title: confirmed ? "Reversal confirmed" : "Reversal refused",
    summary: reason,
    ...(confirmed ? { minor: true } : { tone: "warning" }),
  })),
  wording(SagaEnded, "execution", ({ name, end, reason }) => ({
    title: `${formatLabel(name)} saga ends`,
    summary: `${formatLabel(end)}${reason ? `: ${reason}` : ""}`,
    ...(end === "incident" ? { tone: "negative" } : { minor: true }),
  })),
];

const BOOK: Wording[] = [
  wording(Funded, "desk", ({ cash }) => ({ title: `Funded with ${formatMoney(cash)}` })),
  wording(Marked, "desk", ({ nav, cash }) => ({
    title: `NAV ${formatMoney(nav)}`,
    summary: `Cash ${formatMoney(cash)}`,
  })),
  wording(Recomputed, "desk", ({ nav, freeCash }) => ({
    title: "Account recomputed",
    summary: `NAV ${formatMoney(nav)}, ${formatMoney(freeCash)} free`,
    minor: true,
  })),
  wording(PeakReset, "desk", () => ({ title: "Peak reset", summary: "Drawdown is measured afresh from here" })),
];

export const EXECUTION: Wording[] = [...ORDERS, ...SAGAS, ...BOOK];
