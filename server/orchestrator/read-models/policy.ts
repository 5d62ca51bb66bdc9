import { intents, ruleFirings } from "@/db/schema/policies";
import { ControlImposed } from "@/server/governance/controls/controls";
import { splitChecks } from "@/server/governance/gates/checks";
import { ruleCitedIn } from "@/server/governance/gates/citation";
import { GateChecked } from "@/server/governance/gates/events";
import { DecisionClosed } from "@/server/transactions/decisions";
import { defineReadModel } from "./rows";

export const intentRows = defineReadModel(intents, { key: "seq" }, (on) => {
  on(GateChecked, (rows, { decision, time, classification, payload }) => {
    const { stage, intent: seq, order, filing, verdict, policyVersion } = payload;
    if (stage !== "filing" || !order || decision === null) return;
    const { facts } = order;
    rows.insert({
      seq,
      decision,
      time,
      classification,
      verdict,
      policyVersion,
      facts,
      symbol: facts.order.symbol,
      intentsToday: filing.intentsToday,
      floor: splitChecks(payload).floor,
    });
  });
});

export const firingRows = defineReadModel(ruleFirings, { key: "seq" }, (on) => {
  on(GateChecked, (rows, { seq, decision, time, payload }) => {
    // An order that goes on is checked up to three times, and must count once.
    if (payload.stage !== "filing" && (payload.verdict === "allow" || payload.verdict === "escalate")) return;
    const fired = splitChecks(payload).ofRules.filter(({ verdict, shadow }) =>
      payload.stage === "filing" ? verdict !== "allow" || shadow : verdict !== "allow" && verdict !== "escalate",
    );
    if (fired.length > 0) rows.insert({ seq, decision, time, rules: [...new Set(fired.map(({ id }) => id))] });
  });
  on(DecisionClosed, (rows, { seq, decision, time, payload: { result, reason } }) => {
    const rule = result === "no-room" && reason && ruleCitedIn(reason);
    if (rule) rows.insert({ seq, decision, time, rules: [rule] });
  });
  on(ControlImposed, (rows, { seq, decision, time, payload: { rule } }) => {
    if (rule && decision === null) rows.insert({ seq, decision, time, rules: [rule.id] });
  });
});
