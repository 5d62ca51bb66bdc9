import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { incidents } from "@/db/schema/incidents";
import { formatId } from "@/server/mesh/ids";
import { auditInstall } from "@/server/observability/audit/install-log";
import { CountersignError } from "@/server/platform/errors";
import { changeDesk } from "./open-desk";

const MARKS = {
  acknowledgedAt: {
    kind: "incident.acknowledged",
    refusal: "That incident is already acknowledged, or no longer open.",
  },
  closedAt: { kind: "incident.closed", refusal: "That incident is no longer open." },
};

function mark(db: Database, actor: string, name: string, seq: number, column: keyof typeof MARKS): Promise<void> {
  const { kind, refusal } = MARKS[column];
  return changeDesk(db, name, async (tx, desk) => {
    const { count } = await tx
      .update(incidents)
      .set({ [column]: Date.now() })
      .where(
        and(eq(incidents.desk, desk.id), eq(incidents.seq, seq), isNull(incidents.closedAt), isNull(incidents[column])),
      );
    if (count === 0) throw new CountersignError("conflict", refusal);
    await auditInstall(tx, { kind, actor, desk: name, incident: formatId(name, seq) });
  });
}

/** Records that a person is looking into an incident. It stays open. */
export function acknowledgeIncident(db: Database, actor: string, name: string, seq: number): Promise<void> {
  return mark(db, actor, name, seq, "acknowledgedAt");
}

/** Records that a person has dealt with an incident, which takes it off the overview. */
export function closeIncident(db: Database, actor: string, name: string, seq: number): Promise<void> {
  return mark(db, actor, name, seq, "closedAt");
}
