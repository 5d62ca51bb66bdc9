import { z } from "zod";
import type { Facts } from "@/server/governance/policy/facts";
import { defineEvent, type EventRef, type PayloadOf, refOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { notionalOf, type Terms } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";

/** In dollars over five trading days. The tail loss is the mean of the worst one path in twenty. */
const result = z.object({ expected: z.number(), tailLoss: z.number() });

/** A Monte Carlo look at an order before the gate sees it. */
export const Simulated = defineEvent({
  name: "risk.simulated",
  kind: "inference",
  domain: "risk",
  schema: z.object({
    intent: z.int(),
    quantity: z.string(),
    seed: z.int(),
    /** False where there is no attribution graph to draw on, so that only volatility and costs count. */
    usesSignals: z.boolean(),
    /** The whole position's result, by how much of the order is placed. */
    actions: z.object({ none: result, half: result, full: result }),
    /** The order's own result on each day, at the 5th, 25th, 50th, 75th and 95th percentile. */
    fan: z.array(z.array(z.number())),
  }),
});

export type Outlook = PayloadOf<typeof Simulated>;

/** By intent, while its decision is open. */
export const outlooks = defineProjection<Record<number, Pick<Outlook, "quantity" | "actions"> & { ref: EventRef }>>(
  "outlooks",
  () => ({}),
  (on) => [
    on(Simulated, (open, event) => {
      const { intent, quantity, actions } = event.payload;
      open[intent] = { quantity, actions, ref: refOf(event) };
    }),
    on(DecisionClosed, (open, { decision }) => {
      for (const intent in open) if (open[intent]?.ref.decision === decision) delete open[intent];
    }),
  ],
);

/** An order that is not filed yet has no outlook to count against it. A filed one whose simulation failed may lose all. */
export function outlookFacts(intent: number | undefined, terms: Terms, state: StateReader): Facts["outlook"] {
  if (intent === undefined) return { expectedResult: 0, tailLoss: 0 };
  const outlook = state.read(outlooks)[intent];
  if (!outlook) return { expectedResult: -notionalOf(terms).toNumber(), tailLoss: notionalOf(terms).toNumber() };
  const { none, full } = outlook.actions;
  const share = Number(terms.quantity) / Number(outlook.quantity);
  return {
    expectedResult: round(share * (full.expected - none.expected), 2),
    tailLoss: round(none.tailLoss + share * (full.tailLoss - none.tailLoss), 2),
  };
}
