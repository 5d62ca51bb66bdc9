import { z } from "zod";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { sideSchema } from "@/server/trading/orders/terms";
import { symbolOnFeed } from "@/server/trading/symbols";

/** What a person or a program asks a desk to look at. The arena reads only the symbol. */
export const outsideSignalSchema = z.object({
  /** A desk takes each key once. */
  key: z.string().min(1).max(256),
  symbol: z.string().min(1).max(32),
  side: sideSchema.optional(),
  quantity: z.int().positive().optional(),
  confidence: z.number().min(0).max(1).optional(),
  reason: z.string().max(500).optional(),
});

export type OutsideSignal = z.infer<typeof outsideSignalSchema>;

/** The signal with its symbol as the feed spells it, or the reason why the desk cannot take it. */
export function admitSignal(signal: OutsideSignal | undefined, state: StateReader): OutsideSignal {
  if (!signal) throw new CountersignError("invalid", "This desk needs a signal that names an instrument.");
  return { ...signal, symbol: symbolOnFeed(signal.symbol, state) };
}
