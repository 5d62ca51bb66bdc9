import type { Database } from "@/db/client";
import { auditInstall } from "@/server/observability/audit/install-log";
import { awaitCommand, enqueue } from "@/server/orchestrator/inbox";
import { CountersignError } from "@/server/platform/errors";
import { assertTrading, changeDesk } from "./open-desk";

export async function setClock(
  db: Database,
  actor: string,
  { desk: name, ...clock }: { desk: string; paused?: boolean; secondsPerDay?: number },
): Promise<void> {
  const command = await changeDesk(db, name, async (tx, desk) => {
    assertTrading(desk);
    await auditInstall(tx, { kind: "desk.clock-set", actor, desk: name, ...clock });
    return enqueue(tx, desk, { do: "set-clock", ...clock, by: actor });
  });
  await awaitCommand(db, name, command);
}

/** Runs one trading day. */
export async function stepClock(db: Database, actor: string, name: string): Promise<void> {
  const command = await changeDesk(db, name, (tx, desk) => {
    assertTrading(desk);
    if (desk.summary?.clock.held)
      throw new CountersignError("conflict", "A trade is waiting for approval, and would lapse. Answer it first.");
    return enqueue(tx, desk, { do: "step", by: actor });
  });
  await awaitCommand(db, name, command);
}
