import { agentDays, hindsights, levelChanges, violations } from "@/db/schema/autonomy";
import { LevelSet } from "@/server/governance/trust/autonomy";
import { AnswerJudged } from "@/server/governance/trust/hindsight";
import { TrustUpdated } from "@/server/governance/trust/trust";
import { ViolationRecorded } from "@/server/governance/trust/violations";
import { defineReadModel, type ReadModel } from "./rows";

const agentDayRows = defineReadModel(agentDays, {}, (on) => {
  on(TrustUpdated, (rows, { seq, time, payload: { agents, regimeThen: regime } }) => {
    for (const [agent, { trust, brier, baseBrier, counts }] of Object.entries(agents))
      rows.insert({ agent, seq, time, regime, trust, brier, baseBrier, ...counts });
  });
});

const levelRows = defineReadModel(levelChanges, { key: "seq" }, (on) => {
  on(LevelSet, (rows, { seq, time, payload: { cause = "granted", by = [], selfApproved = false, ...change } }) =>
    rows.insert({ ...change, seq, time, cause, by, selfApproved }),
  );
});

const violationRows = defineReadModel(violations, { key: "seq" }, (on) => {
  on(ViolationRecorded, (rows, { seq, time, decision, subject, classification, payload }) =>
    rows.insert({ ...payload, seq, time, subject, classification, decision: payload.about ?? decision }),
  );
});

const hindsightRows = defineReadModel(hindsights, { key: "request" }, (on) => {
  on(AnswerJudged, (rows, { payload }) => rows.insert(payload));
});

export const AUTONOMY_ROWS: readonly ReadModel[] = [agentDayRows, levelRows, violationRows, hindsightRows];
