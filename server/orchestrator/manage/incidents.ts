import { and, eq, isNull } from "drizzle-orm";
import type { Database } from "@/db/client";
import { incidents } from "@/db/schema/incidents";
import { formatId } from "@/server/mesh/ids";
import { auditInstall } from "@/server/observability/audit/install-log";
import { CountersignError } from "@/server/platform/errors";
import { changeDesk } from "./open-desk";

/** Records that a person has dealt with an incident, which takes it off the overview. */
export function closeIncident(db: Database, actor: string, name: string, seq: number): Promise<void> {
  return changeDesk(db, name, async (tx, desk) => {
    const { count } = await tx
      .update(incidents)
      .set({ closedAt: Date.now() })
      .where(and(eq(incidents.desk, desk.id), eq(incidents.seq, seq), isNull(incidents.closedAt)));
    if (count === 0) throw new CountersignError("conflict", "That incident is no longer open.");
    await auditInstall(tx, { kind: "incident.closed", actor, desk: name, incident: formatId(name, seq) });
  });
}
