import { eq, inArray } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { controls } from "@/db/schema/controls";
import { desks } from "@/db/schema/desks";
import { stillMay } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import { auditInstall, lockInstallLog } from "@/server/observability/audit/install-log";
import { seal } from "@/server/observability/keys/seal";
import { notifyChanged } from "@/server/orchestrator/channels";
import type { ControlRow } from "@/server/orchestrator/control-reach";
import { enqueue } from "@/server/orchestrator/inbox";
import { CountersignError } from "@/server/platform/errors";

function changeControl<T>(
  db: Database,
  id: string,
  change: (tx: Transaction, row: ControlRow) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    await lockInstallLog(tx);
    const [row] = await tx.select().from(controls).where(eq(controls.id, id));
    if (!row) throw new CountersignError("not-found", "There is no such halt.");
    if (row.liftedAt !== null) throw new CountersignError("conflict", "This has been resumed already.");
    await notifyChanged(tx);
    return change(tx, row);
  });
}

async function lift(tx: Transaction, control: ControlRow, askedBy: string, signedBy: string): Promise<void> {
  const { id, sentTo, desk } = control;
  const selfApproved = askedBy === signedBy;
  await tx
    .update(controls)
    .set({ resumeSignedBy: signedBy, selfApproved, liftedAt: Date.now() })
    .where(eq(controls.id, id));
  const covered = sentTo ?? (desk === null ? [] : [desk]);
  for (const key of await tx.select({ id: desks.id, name: desks.name }).from(desks).where(inArray(desks.id, covered))) {
    await enqueue(tx, key, { do: "lift", id, by: [...new Set([askedBy, signedBy])] });
  }
  const stamp = selfApproved ? { selfApproved } : {};
  await auditInstall(tx, { kind: "control.lifted", actor: signedBy, control: id, requestedBy: askedBy, ...stamp });
}

/** Leaves the control in force until a second person countersigns, unless the install has only ever had one. */
export async function askToResume(db: Database, id: string, by: string, words: string): Promise<{ resumed: boolean }> {
  if (!words.trim()) throw new CountersignError("invalid", "Say why it is safe to resume.");
  return changeControl(db, id, async (tx, control) => {
    if (control.resumeAskedBy) throw new CountersignError("conflict", "Somebody has already asked to resume this.");
    const reason = seal(by, words.trim());
    await tx.update(controls).set({ resumeAskedBy: by, resumeReason: reason }).where(eq(controls.id, id));
    await auditInstall(tx, { kind: "control.resume-requested", actor: by, control: id, reason });
    const resumed = await maySelfApprove(tx);
    if (resumed) await lift(tx, control, by, by);
    return { resumed };
  });
}

export function countersignResume(db: Database, id: string, by: string): Promise<void> {
  return changeControl(db, id, async (tx, control) => {
    const { resumeAskedBy } = control;
    if (!resumeAskedBy) throw new CountersignError("conflict", "Nobody is asking to resume this any more.");
    if (resumeAskedBy === by)
      throw new CountersignError("forbidden", "You asked to resume, so somebody else must countersign it.");
    if (!(await stillMay(tx, resumeAskedBy, "resume")))
      throw new CountersignError("conflict", "Whoever asked may no longer resume trading. Decline, and ask anew.");
    await lift(tx, control, resumeAskedBy, by);
  });
}

/** Keeping a halt is as easy as imposing one: it takes one person. */
export function declineResume(db: Database, id: string, by: string): Promise<void> {
  return changeControl(db, id, async (tx, { resumeAskedBy: requestedBy }) => {
    if (!requestedBy) return;
    await tx.update(controls).set({ resumeAskedBy: null, resumeReason: null }).where(eq(controls.id, id));
    await auditInstall(tx, { kind: "control.resume-declined", actor: by, control: id, requestedBy });
  });
}
