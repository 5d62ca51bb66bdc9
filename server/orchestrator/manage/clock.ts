import type { Database } from "@/db/client";
import { auditInstall } from "@/server/observability/audit/install-log";
import { awaitCommand, enqueue } from "@/server/orchestrator/inbox";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { assertTrading, changeDesk, lockDesk } from "./open-desk";

function assertReplayed(desk: DeskRecord): void {
  assertTrading(desk);
  if (desk.config.feed.kind === "live")
    throw new CountersignError("invalid", `${desk.name} runs on the wall clock. To stop it trading, halt it.`);
}

export async function setClock(
  db: Database,
  actor: string,
  { desk: name, ...clock }: { desk: string; paused?: boolean; secondsPerDay?: number },
): Promise<void> {
  const command = await changeDesk(db, name, async (tx, desk) => {
    assertReplayed(desk);
    await auditInstall(tx, { kind: "desk.clock-set", actor, desk: name, ...clock });
    return enqueue(tx, desk, { do: "set-clock", ...clock, by: actor });
  });
  await awaitCommand(db, name, command);
}

/** Runs one trading day. */
export async function stepClock(db: Database, actor: string, name: string): Promise<void> {
  const command = await lockDesk(db, name, (tx, desk) => {
    assertReplayed(desk);
    if (desk.summary?.clock.held)
      throw new CountersignError("conflict", "A trade is waiting for approval, and would lapse. Answer it first.");
    return enqueue(tx, desk, { do: "step", by: actor });
  });
  await awaitCommand(db, name, command);
}
