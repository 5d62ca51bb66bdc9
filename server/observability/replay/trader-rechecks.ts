import { TradeChosen } from "@/server/agents/traders/events";
import { orderOf } from "@/server/agents/traders/execution";
import { termsSchema } from "@/server/trading/orders/terms";
import { Intent } from "@/server/transactions/outcomes";
import { type Recheck, recheck } from "./recheck";

export const TRADER_RECHECKS: Recheck[] = [
  recheck(Intent, "Intent", ({ payload, confidence }, { earlier }) => {
    const choice = earlier(TradeChosen).at(-1)?.payload;
    if (!choice || payload.revision > 0) return undefined;
    const { limitPrice: _, ...order } = termsSchema.parse(payload.action);
    return { recorded: { order, confidence }, recomputed: { order: orderOf(choice), confidence: choice.confidence } };
  }),
];
