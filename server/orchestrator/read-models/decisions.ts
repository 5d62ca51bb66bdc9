import { decisions } from "@/db/schema/decisions";
import { Viewed } from "@/server/agents/council/events";
import { TradeChosen } from "@/server/agents/traders/events";
import { orderOf } from "@/server/agents/traders/execution";
import { Proposed } from "@/server/consensus/events";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { type Classification, clears } from "@/server/mesh/classification";
import { Resent } from "@/server/mesh/events";
import { EarningsReleased, NewsPublished } from "@/server/trading/market/events";
import { termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { defineReadModel } from "./rows";

function secrecyOf({ classification }: { classification: Classification }): { confidential?: true } {
  return clears("internal", classification) ? {} : { confidential: true };
}

export const decisionRows = defineReadModel(decisions, { key: "seq" }, (on) => {
  on("*", (rows, { seq, decision, time, subject, classification, causedBy }) => {
    const restricted = classification === "restricted";
    if (restricted && seq !== decision) rows.update(decision, { restricted });
    if (seq !== decision) return;
    rows.insert({
      seq,
      time,
      symbol: subject ?? "",
      dissent: false,
      escalated: false,
      onEarnings: false,
      onNews: false,
      confidential: false,
      restricted,
      // An agent picked the instrument of a decision that branched off another.
      ...(causedBy.length > 0 && { confidential: true, confidentialSymbol: true }),
    });
  });
  on(EarningsReleased, (rows, { decision }) => rows.update(decision, { onEarnings: true }));
  on(NewsPublished, (rows, { decision }) => rows.update(decision, { onNews: true }));
  on(Viewed, (rows, { decision, payload: { bull, bear, anchor, dissent } }) =>
    rows.update(decision, { bull, bear, anchor, dissent }),
  );
  on(TradeChosen, (rows, { decision, payload }) => {
    const symbol = orderOf(payload)?.symbol;
    if (symbol) rows.update(decision, { symbol, confidential: true, confidentialSymbol: true });
  });
  on(Proposed, (rows, event) => rows.update(event.decision, { move: event.payload.kind, ...secrecyOf(event) }));
  on(Intent, (rows, { decision, source: agent, payload }) => {
    const { side, quantity } = termsSchema.safeParse(payload.action).data ?? {};
    rows.update(decision, { agent, side, quantity, move: side ?? payload.kind, confidential: true });
  });
  on(
    RequestOpened,
    (rows, { decision, payload }) => payload.topic === "trade" && rows.update(decision, { escalated: true }),
  );
  on(Resent, (rows, { decision }) => rows.update(decision, { result: null, reason: null }));
  on(DecisionClosed, (rows, { decision, classification, payload: { result, reason = null } }) =>
    rows.update(decision, { result, reason, ...secrecyOf({ classification }) }),
  );
});
