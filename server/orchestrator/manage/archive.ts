import { and, eq, inArray } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { queue } from "@/db/schema/queue";
import { auditInstall } from "@/server/observability/audit/install-log";
import type { DeskRecord } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { formatCount } from "@/server/platform/figures";
import { isBacktestRunning } from "./backtests";
import { changeDesk } from "./open-desk";

async function obstacle(tx: Transaction, desk: DeskRecord): Promise<string | undefined> {
  // Nobody answers a backtest's requests, and its orders move only while it runs.
  if (desk.kind === "backtest")
    return (await isBacktestRunning(tx, desk)) ? "it is still running. Cancel it first" : undefined;
  // A promotion or a question commits no money, and leaves the queue with its desk.
  const openRequests = await tx.$count(
    queue,
    and(eq(queue.desk, desk.id), eq(queue.state, "open"), inArray(queue.topic, ["trade", "saga"])),
  );
  const orders = desk.summary?.orders ?? [];
  if (openRequests > 0)
    return `it has ${formatCount(openRequests, "open request")}, which must be answered in Approvals first`;
  if (orders.length > 0)
    return `it has ${formatCount(orders.length, "open order")}. Halt the desk to cancel what is open`;
  return undefined;
}

/** Stops a desk for good. Its record stays, and its writer can commit nothing more. */
export function archiveDesk(db: Database, actor: string, name: string): Promise<void> {
  return changeDesk(db, name, async (tx, desk) => {
    const reason = await obstacle(tx, desk);
    if (reason) throw new CountersignError("conflict", `${name} cannot be archived: ${reason}.`);
    await tx.update(desks).set({ archivedAt: new Date(), modeRequest: null }).where(eq(desks.id, desk.id));
    await auditInstall(tx, { kind: "desk.archived", actor, desk: name, lastEvent: desk.lastSeq });
  });
}
