import { runs } from "@/db/schema/runs";
import { ModelConsulted } from "@/server/agents/models/account";
import type { Brief } from "@/server/agents/traders/brief";
import { TRADER_CYCLE } from "@/server/agents/traders/cycle";
import { CandidatesFound, CycleDue, TradeChosen } from "@/server/agents/traders/events";
import { orderOf } from "@/server/agents/traders/execution";
import { PHASES } from "@/server/agents/traders/terms";
import { PatternStarted } from "@/server/transactions/patterns/events";
import { defineReadModel } from "./rows";

export const runRows = defineReadModel(runs, { key: "seq" }, (on) => {
  on(CycleDue, (rows, { seq, time, recordedAt, payload }) =>
    rows.insert({
      seq,
      time,
      startedAt: new Date(recordedAt),
      onDemand: payload.by !== undefined,
      mind: "",
      version: "",
      researched: false,
    }),
  );
  on(PatternStarted, (rows, { decision, payload }) => {
    if (payload.pattern !== TRADER_CYCLE) return;
    const { mind, version } = payload.input as Brief;
    rows.update(decision, { mind, version });
  });
  on(ModelConsulted, (rows, { decision, payload: { purpose, ...account } }) => {
    if (PHASES.some((phase) => phase === purpose)) rows.update(decision, { [purpose]: account });
  });
  on(CandidatesFound, (rows, { decision }) => rows.update(decision, { researched: true }));
  on(TradeChosen, (rows, { decision, payload }) => {
    const { action, rationale, portfolioContext, historicalContext, researchContext } = payload;
    const { symbol, quantity } = orderOf(payload) ?? {};
    rows.update(decision, {
      action,
      symbol,
      quantity,
      rationale,
      portfolioContext,
      historicalContext,
      researchContext,
    });
  });
});
