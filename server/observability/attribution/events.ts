import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { SIGNALS } from "@/server/trading/signal-names";
import { graphSchema } from "./graph";

export const GraphUpdated = defineEvent({
  name: "attribution.updated",
  kind: "inference",
  domain: "attribution",
  classification: "internal",
  schema: graphSchema,
});

/** A position has been sold out. In dollars, the parts add up to the profit, which is after fees and with dividends. */
export const TradeAttributed = defineEvent({
  name: "attribution.trade",
  kind: "inference",
  domain: "attribution",
  classification: "confidential",
  schema: z.object({
    symbol: z.string(),
    openedOn: z.string(),
    closedOn: z.string(),
    profit: z.string(),
    bySignal: z.record(z.enum(SIGNALS), z.string()),
    unexplained: z.string(),
  }),
});
