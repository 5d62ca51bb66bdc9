import type { Database } from "@/db/client";
import { formatId } from "@/server/mesh/ids";
import { auditInstall } from "@/server/observability/audit/install-log";
import { awaitCommand, enqueue } from "@/server/orchestrator/inbox";
import { assertTrading, changeDesk } from "@/server/orchestrator/manage/open-desk";

/** Starts a run outside the schedule, and returns its id. */
export async function startRun(db: Database, actor: string, name: string): Promise<string> {
  const command = await changeDesk(db, name, async (tx, desk) => {
    assertTrading(desk);
    await auditInstall(tx, { kind: "desk.run-requested", actor, desk: name });
    return enqueue(tx, desk, { do: "run", by: actor });
  });
  return formatId(name, (await awaitCommand(db, name, command)).first);
}
