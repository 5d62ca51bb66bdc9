import { eq } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { desks } from "@/db/schema/desks";
import { lockInstallLog } from "@/server/observability/audit/install-log";
import { notifyChanged } from "@/server/orchestrator/channels";
import { heldLocks, writersIn } from "@/server/orchestrator/placement/roster";
import { type DeskRecord, deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";

type DeskWork<T> = (tx: Transaction, desk: DeskRecord) => Promise<T>;

/** Works on a desk that is not archived. Its writer cannot commit meanwhile, so `work` sees all that it has done. */
export function lockDesk<T>(db: Database, name: string, work: DeskWork<T>): Promise<T> {
  return db.transaction(async (tx) => {
    // The row comes first: a halt needs the log, and must not wait with us for the writer's commit.
    await tx.select({ id: desks.id }).from(desks).where(eq(desks.name, name)).for("update");
    await lockInstallLog(tx);
    const desk = await deskNamed(tx, name);
    if (desk.archivedAt) throw new CountersignError("conflict", `${name} is archived, and can no longer be changed.`);
    return work(tx, desk);
  });
}

/** For work that open consoles must hear of. A bare command is not that: the desk's own commit tells them. */
export function changeDesk<T>(db: Database, name: string, change: DeskWork<T>): Promise<T> {
  return lockDesk(db, name, async (tx, desk) => {
    await notifyChanged(tx);
    return change(tx, desk);
  });
}

export function assertTrading({ name, kind, summary }: DeskRecord): void {
  if (kind === "backtest") throw new CountersignError("invalid", `${name} is a backtest, whose settings are fixed.`);
  if (summary?.finished) throw new CountersignError("conflict", `${name} has no more trading days.`);
}

/** The ids of the desks that some process is running now. */
export async function desksWithWriter(db: Database | Transaction): Promise<Set<number>> {
  return new Set(writersIn(await heldLocks(db)).keys());
}
