import { and, eq, isNull } from "drizzle-orm";
import type { Transaction } from "@/db/client";
import { controls } from "@/db/schema/controls";
import type { DeskKey } from "@/server/mesh/event-store";
import { lockInstallLog } from "@/server/observability/audit/install-log";
import { enqueue } from "./inbox";

export type ControlRow = typeof controls.$inferSelect;

/** Sends a person's control to those of these desks that do not have it yet. The caller holds the install's log. */
export async function extendControl(tx: Transaction, control: ControlRow, desks: readonly DeskKey[]): Promise<void> {
  const { id, mode, by, agent, symbol } = control;
  const sentTo = new Set(control.sentTo);
  for (const desk of desks.filter((candidate) => !sentTo.has(candidate.id))) {
    await enqueue(tx, desk, { do: "impose", id, mode, by, agent: agent ?? undefined, symbol: symbol ?? undefined });
    sentTo.add(desk.id);
  }
  await tx
    .update(controls)
    .set({ sentTo: [...sentTo] })
    .where(eq(controls.id, id));
}

/** Puts a new desk under the controls that cover every desk. A halt at the same moment either sees it or is seen. */
export async function inheritControls(tx: Transaction, desk: DeskKey): Promise<void> {
  await lockInstallLog(tx);
  const inForce = await tx
    .select()
    .from(controls)
    .where(and(isNull(controls.desk), isNull(controls.liftedAt)))
    .orderBy(controls.imposedAt);
  for (const control of inForce) await extendControl(tx, control, [desk]);
}
