import { Proposed, Resolved, Voted } from "@/server/consensus/events";
import type { DeskEvent, Draft, EventType, PayloadOf } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { DAY_MS } from "@/server/platform/durations";
import { required } from "@/server/platform/errors";
import { type Amount, decimal } from "@/server/trading/money";
import { OrderEnded, OrderFilled } from "@/server/trading/orders/events";
import { orderById } from "@/server/trading/orders/open-orders";
import { isWithinLimit, type Terms, termsSchema } from "@/server/trading/orders/terms";
import { intentOf } from "@/server/transactions/decisions";
import { type Agent, type Context, on } from "@/server/workspace/agent";
import { Audited, SignalAssessed } from "./events";
import { signalBehind, voteOn } from "./signal-vote";

const WEEK_MS = 7 * DAY_MS;

/** When a signal or a fill in each instrument last went wrong. */
export const lastTrouble = defineProjection<Record<string, number>>(
  "swarm-trouble",
  () => ({}),
  (on) => [
    on(Audited, (times, { subject, time, payload: { finding } }) => {
      if (subject !== null && (finding === "refused" || finding === "fill-differs")) times[subject] = time;
    }),
  ],
);

type Fill = Pick<PayloadOf<typeof OrderFilled>, "symbol" | "side" | "price">;

/** `filled` is all that the order has filled, with this fill. */
export function differenceFrom(intended: Terms, fill: Fill, filled: Amount): string | undefined {
  const { symbol, side, quantity, limitPrice } = intended;
  if (fill.symbol !== symbol || fill.side !== side) return `The intent was to ${side} ${symbol}.`;
  if (decimal(filled).gt(quantity)) return `${filled} shares filled, and the intent was for ${quantity}.`;
  return isWithinLimit(intended, fill.price)
    ? undefined
    : `It filled at ${fill.price}, beyond the limit of ${limitPrice}.`;
}

function checkFill(event: DeskEvent<PayloadOf<typeof OrderFilled>>, { state }: Context): Draft {
  const { payload: fill } = event;
  const intended = termsSchema.parse(intentOf(event, fill.order, state).payload.action);
  const detail = differenceFrom(intended, fill, required(orderById(state, fill.order), "order").filled);
  return Audited.draft(
    detail
      ? { finding: "fill-differs", detail }
      : { finding: "fill-matches", detail: `${fill.quantity} at ${fill.price}` },
  );
}

const refused = (detail: string): Draft => Audited.draft({ finding: "refused", detail });

type Checked = { verdict: string; checks: { verdict: string; message?: string }[] };

/** `gateChecked` is the gate's record, which belongs to a higher layer. */
export function auditAgent<Review extends Checked>(gateChecked: EventType<Review>): Agent {
  return {
    id: "swarm-audit",
    role: "Records refusals and results, and checks each fill against its intent",
    space: "risk",
    clearance: "restricted",
    publishes: [Audited, Voted],
    subscriptions: [
      on(Proposed, (proposed, context) => {
        const { symbol, side } = signalBehind(proposed, context).order;
        const isRecent = context.time - (context.state.read(lastTrouble)[symbol] ?? -Infinity) < WEEK_MS;
        const objection =
          side === "buy" && isRecent ? `A signal for ${symbol} went wrong within the last week` : undefined;
        return voteOn(objection, "Nothing on record speaks against it");
      }),
      on(
        SignalAssessed,
        ({ payload }) => refused(`Vetoed on ${payload.violations.map(({ rule }) => rule).join(", ")}`),
        {
          where: ({ payload }) => payload.vetoed,
        },
      ),
      on(Resolved, () => refused("The signal did not win its vote"), {
        where: ({ payload }) => payload.result !== "endorsed",
      }),
      on(
        gateChecked,
        ({ payload: { verdict, checks } }) =>
          refused(checks.flatMap((check) => (check.verdict === verdict && check.message) || []).join(" ")),
        { where: ({ payload }) => ["deny", "reduce-only", "halt"].includes(payload.verdict) },
      ),
      on(OrderFilled, checkFill),
      on(OrderEnded, ({ payload: { end, reason } }) =>
        Audited.draft({ finding: "ended", detail: `${end}: ${reason}` }),
      ),
    ],
  };
}
