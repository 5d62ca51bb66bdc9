import { controls } from "@/db/schema/controls";
import { deadLetters } from "@/db/schema/dead-letters";
import { incidents } from "@/db/schema/incidents";
import { answers, queue } from "@/db/schema/queue";
import { PersonAnswered, RequestOpened, StandInAnswered } from "@/server/governance/approvals/requests";
import { ControlImposed, ControlLifted } from "@/server/governance/controls/controls";
import { DeadLettered, Resent } from "@/server/mesh/events";
import { formatId, parseId } from "@/server/mesh/ids";
import { IncidentRaised } from "@/server/transactions/incidents";
import { RequestClosed } from "@/server/transactions/outcomes";
import { defineReadModel } from "./rows";

export const queueRows = defineReadModel(queue, { key: "seq" }, (on) => {
  on(RequestOpened, (rows, { seq, hash, decision, subject, classification, recordedAt, payload }) =>
    rows.insert({ ...payload, seq, hash, decision, subject, classification, openedAt: recordedAt, state: "open" }),
  );
  on(RequestClosed, (rows, { recordedAt, payload: { request, state, note } }) =>
    rows.update(request, { state, note, closedAt: recordedAt }),
  );
});

export const answerRows = defineReadModel(answers, { key: "seq" }, (on) => {
  for (const type of [PersonAnswered, StandInAnswered]) {
    on(type, (rows, { seq, recordedAt, payload }) =>
      rows.insert({ ...payload, seq, at: recordedAt, selfApproved: payload.selfApproved ?? false }),
    );
  }
});

/** Only rules' controls. A person's may cover many desks, so its row is written and lifted before any hears of it. */
export const controlRows = defineReadModel(controls, { key: "id" }, (on) => {
  on(ControlImposed, (rows, { desk, seq, recordedAt, payload: { id, mode, by, rule } }) => {
    if (!id) rows.insert({ id: formatId(desk, seq), mode, by, reason: rule?.message, imposedAt: recordedAt });
  });
  on(ControlLifted, (rows, { desk, recordedAt, payload: { id } }) => {
    if (parseId(id)?.desk === desk) rows.update(id, { liftedAt: recordedAt });
  });
});

export const incidentRows = defineReadModel(incidents, { key: "seq" }, (on) => {
  on(IncidentRaised, (rows, { seq, decision, recordedAt, payload }) =>
    rows.insert({ ...payload, seq, decision, raisedAt: recordedAt }),
  );
});

export const deadLetterRows = defineReadModel(deadLetters, { key: "seq" }, (on) => {
  on(DeadLettered, (rows, { seq, decision, causedBy, payload }) =>
    rows.insert({ ...payload, seq, decision, events: [...causedBy] }),
  );
  on(Resent, (rows, { recordedAt, payload }) => rows.update(payload.letter, { resentAt: recordedAt }));
});
