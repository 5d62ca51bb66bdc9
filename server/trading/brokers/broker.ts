import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import type { Day } from "@/server/trading/market/rows";
import { fillSchema } from "@/server/trading/orders/events";
import type { Terms } from "@/server/trading/orders/terms";

export interface BrokerOrder extends Terms {
  clientId: string;
  /** The order is for the first trading day after this one. */
  date: Day;
}

const reportSchema = z.object({
  clientId: z.string(),
  status: z.enum(["working", "filled", "expired", "cancelled", "rejected"]),
  /** Every fill so far, so that a lost, late or repeated report does no harm. */
  fills: z.array(fillSchema),
  reason: z.string().optional(),
});

export type BrokerReport = z.infer<typeof reportSchema>;

/** No reports means silence. `missing` means that the broker answered and knows no such order. */
export type Reply = BrokerReport[] | "missing";

/** A call that throws is tried again, so each must be safe to repeat with the same client id. */
export interface Broker {
  /** `checkedAt` is the wall time of the order's last check. */
  place(order: BrokerOrder, checkedAt?: number): Promise<Reply>;
  lookup(clientId: string): Promise<Reply>;
  cancel(clientId: string): Promise<Reply>;
  /** What the broker has to say, unasked, about the trading day that has just passed. */
  reports(): Promise<BrokerReport[]>;
}

const BROKER = { domain: "broker", kind: "perception", classification: "confidential", urgent: true } as const;

export const BrokerReported = defineEvent({
  ...BROKER,
  name: "broker.reported",
  schema: reportSchema.extend({ order: z.int() }),
});

export const BrokerSilent = defineEvent({
  ...BROKER,
  name: "broker.silent",
  schema: z.object({
    order: z.int(),
    /** `unsent` is certain: a halt came before the first attempt to send. */
    finding: z.enum(["no-answer", "missing", "unsent"]),
  }),
});
