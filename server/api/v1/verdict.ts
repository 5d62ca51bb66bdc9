import { z } from "zod";
import { VERDICTS } from "@/server/governance/check";
import { GateChecked } from "@/server/governance/gates/events";
import { clears } from "@/server/mesh/classification";
import type { Recorded } from "@/server/mesh/event-store";
import { formatId } from "@/server/mesh/ids";
import type { Bearer } from "@/server/orchestrator/outside/tokens";
import { required } from "@/server/platform/errors";
import { OrderFilled } from "@/server/trading/orders/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent, RequestClosed } from "@/server/transactions/outcomes";
import { DECISION_RESULTS } from "@/server/transactions/results";

export const verdictSchema = z.object({
  id: z.string().describe("The id of the intent, its decision and its order."),
  verdict: z.enum(VERDICTS).nullable().describe("The gate's, at filing. Null if it failed, which is a no."),
  enforcement: z.enum(["enforced", "observed, not enforced"]),
  objections: z.array(z.object({ id: z.string(), verdict: z.enum(VERDICTS), message: z.string().optional() })),
  state: z.enum(["waiting-for-person", "working", "closed"]),
  result: z.enum(DECISION_RESULTS).nullable().describe("Null until it is closed."),
  reason: z.string().nullable(),
  fills: z.array(z.object({ quantity: z.string(), price: z.string(), fee: z.string() })),
});

/** Where an intent stands, from the events of the decision that it opened. */
export function verdictIn(records: readonly Recorded[], { clearance }: Bearer): z.infer<typeof verdictSchema> {
  const all = records.map(({ event }) => event);
  const intent = required(all.find(Intent.is), "intent");
  const events = all.filter(({ decision }) => decision === intent.seq);
  const cleared = events.filter(({ classification }) => clears(clearance, classification));
  const review = events.find(GateChecked.is)?.payload;
  const closed = events.findLast(DecisionClosed.is)?.payload;
  const isWaiting = review?.verdict === "escalate" && !events.some(RequestClosed.is);
  return {
    id: formatId(intent.desk, intent.seq),
    verdict: review?.verdict ?? null,
    enforcement: intent.payload.observed ? "observed, not enforced" : "enforced",
    objections: cleared.find(GateChecked.is)?.payload.checks.filter(({ verdict }) => verdict !== "allow") ?? [],
    state: closed ? "closed" : isWaiting ? "waiting-for-person" : "working",
    result: closed?.result ?? null,
    reason: cleared.findLast(DecisionClosed.is)?.payload.reason ?? null,
    fills: cleared.filter(OrderFilled.is).map(({ payload }) => payload),
  };
}
