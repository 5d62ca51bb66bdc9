import { decisions } from "@/db/schema/decisions";
import { Viewed } from "@/server/agents/council/events";
import { RequestOpened } from "@/server/governance/approvals/requests";
import { Resent } from "@/server/mesh/events";
import { EarningsReleased, NewsPublished } from "@/server/trading/market/events";
import { termsSchema } from "@/server/trading/orders/terms";
import { DecisionClosed } from "@/server/transactions/decisions";
import { Intent } from "@/server/transactions/outcomes";
import { defineReadModel } from "./rows";

export const decisionRows = defineReadModel(decisions, { key: "seq" }, (on) => {
  on("*", (rows, { seq, decision, time, subject }) => {
    if (seq !== decision) return;
    rows.insert({
      seq,
      time,
      symbol: subject ?? "",
      dissent: false,
      escalated: false,
      onEarnings: false,
      onNews: false,
    });
  });
  on(EarningsReleased, (rows, { decision }) => rows.update(decision, { onEarnings: true }));
  on(NewsPublished, (rows, { decision }) => rows.update(decision, { onNews: true }));
  on(Viewed, (rows, { decision, payload: { bull, bear, anchor, dissent } }) =>
    rows.update(decision, { bull, bear, anchor, dissent }),
  );
  on(Intent, (rows, { decision, source: agent, payload }) => {
    const { side, quantity } = termsSchema.safeParse(payload.action).data ?? {};
    rows.update(decision, { agent, side, quantity });
  });
  on(
    RequestOpened,
    (rows, { decision, payload }) => payload.topic === "trade" && rows.update(decision, { escalated: true }),
  );
  on(Resent, (rows, { decision }) => rows.update(decision, { result: null, reason: null }));
  on(DecisionClosed, (rows, { decision, payload: { result, reason = null } }) =>
    rows.update(decision, { result, reason }),
  );
});
