import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { amountSchema, positiveAmountSchema } from "@/server/trading/money";
import { sideSchema, termsSchema } from "./terms";

/** An order's id is the `seq` of its intent. */
const order = z.int();
const reason = z.string();

const ORDER = { domain: "order", classification: "confidential" } as const;

/** From here on the order counts toward every limit, also while it waits for a person. */
export const ExposureReserved = defineEvent({
  ...ORDER,
  name: "order.reserved",
  kind: "action",
  schema: termsSchema.extend({ order, agent: z.string(), key: z.string() }),
  identity: ({ agent, key }) => `${agent} ${key}`,
  once: true,
});

export const ExposureReleased = defineEvent({
  ...ORDER,
  name: "order.released",
  kind: "action",
  urgent: true,
  schema: z.object({ order, quantity: amountSchema, reason }),
});

/** It ends before its saga begins: people said no, or never said yes. */
export const Withdrawn = defineEvent({
  ...ORDER,
  name: "order.withdrawn",
  kind: "action",
  urgent: true,
  schema: z.object({ order, reason, control: z.string().optional() }),
});

export const PositionApproved = defineEvent({
  ...ORDER,
  name: "order.approved",
  kind: "decision",
  schema: z.object({ order }),
});

export const NotExecuted = defineEvent({
  ...ORDER,
  name: "order.approved-not-executed",
  kind: "decision",
  schema: z.object({ order, reason }),
});

export const SizeCommitted = defineEvent({
  ...ORDER,
  name: "order.size-committed",
  kind: "action",
  schema: z.object({ order, quantity: positiveAmountSchema, worstCaseCost: amountSchema }),
});

/** Committed with its client id before anything is sent. */
export const OrderStored = defineEvent({
  ...ORDER,
  name: "order.stored",
  kind: "action",
  audit: "order",
  schema: termsSchema.extend({ order, clientId: z.string(), date: z.string() }),
  identity: ({ clientId }) => clientId,
  once: true,
});

export const OrderAccepted = defineEvent({
  ...ORDER,
  name: "order.accepted",
  kind: "perception",
  schema: z.object({ order }),
});

/** It stays reserved, is never sent again, and is looked up until the broker answers. */
export const OrderUnknown = defineEvent({
  ...ORDER,
  name: "order.unknown",
  kind: "inference",
  schema: z.object({ order, reason }),
});

export const LookupRequested = defineEvent({
  ...ORDER,
  name: "order.lookup",
  kind: "action",
  schema: z.object({ order }),
});

export const CancelRequested = defineEvent({
  ...ORDER,
  name: "order.cancel",
  kind: "action",
  urgent: true,
  schema: z.object({ order, reason, control: z.string() }),
});

export const fillSchema = z.object({
  id: z.string(),
  date: z.string(),
  quantity: positiveAmountSchema,
  price: positiveAmountSchema,
  fee: amountSchema,
  /** A fee that was taken from what was bought, as crypto exchanges do. */
  feeInKind: amountSchema.optional(),
});

export const OrderFilled = defineEvent({
  ...ORDER,
  name: "order.filled",
  kind: "action",
  urgent: true,
  audit: "fill",
  schema: fillSchema.extend({
    order,
    symbol: z.string(),
    side: sideSchema,
    decidedOn: z.string(),
    /** The quantity in today's shares. It differs by a fee in kind, or if a split came between the fill and its report. */
    shares: positiveAmountSchema,
  }),
  identity: ({ id }) => id,
  once: true,
});

/** `stopped` never left the desk, and `lost` never reached the broker. */
const ORDER_ENDS = ["filled", "expired", "cancelled", "rejected", "stopped", "lost"] as const;

export type OrderEnd = (typeof ORDER_ENDS)[number];

export const OrderEnded = defineEvent({
  ...ORDER,
  name: "order.ended",
  kind: "perception",
  urgent: true,
  schema: z.object({ order, end: z.enum(ORDER_ENDS), reason }),
});
