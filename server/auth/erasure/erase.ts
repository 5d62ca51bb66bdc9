import { and, eq, isNotNull, isNull } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { erasures, legalHolds } from "@/db/schema/erasures";
import { people } from "@/db/schema/people";
import { changePeople, type PersonRow } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import { auditInstall, type InstallAct } from "@/server/observability/audit/install-log";
import { destroyKey, seal } from "@/server/observability/keys/seal";
import { CountersignError } from "@/server/platform/errors";

export const ERASED_KIND = "erasure.completed";

/** Also finds a person who was removed. */
export async function unerasedPerson(db: Database | Transaction, subject: string): Promise<PersonRow> {
  const [row] = await db.select().from(people).where(eq(people.id, subject));
  if (!row) throw new CountersignError("not-found", "There is no such person.");
  const erased = await db.$count(erasures, and(eq(erasures.subject, subject), isNotNull(erasures.erasedAt)));
  if (erased > 0) throw new CountersignError("conflict", "This person has already been erased.");
  return row;
}

/** Why a person cannot be erased now. Null if they can. */
export async function obstacleTo(db: Database | Transaction, { id, removedAt }: PersonRow): Promise<string | null> {
  if ((await db.$count(legalHolds, eq(legalHolds.subject, id))) > 0)
    return "A legal hold keeps this person from being erased.";
  return removedAt ? null : "This person still has an account. An admin must first remove them in Settings.";
}

async function assertErasable(tx: Transaction, subject: string): Promise<void> {
  const obstacle = await obstacleTo(tx, await unerasedPerson(tx, subject));
  if (obstacle) throw new CountersignError("conflict", obstacle);
}

/** The key goes only after this commits, so that no erasure is unrecorded. `enforceErasures` covers a crash between. */
export async function recordErasure(
  tx: Transaction,
  subject: string,
  act: Pick<InstallAct, "actor"> & { requestedBy: string; selfApproved?: true },
): Promise<void> {
  const entry = await auditInstall(tx, { ...act, kind: ERASED_KIND, person: subject });
  const done = { requestedBy: act.requestedBy, erasedAt: new Date(), entry };
  await tx
    .insert(erasures)
    .values({ subject, ...done })
    .onConflictDoUpdate({ target: erasures.subject, set: done });
}

/** Erases at once where one person may stand for two, and otherwise leaves it for a second. */
export async function requestErasure(db: Database, actor: string, subject: string): Promise<"erased" | "waiting"> {
  const isErased = await changePeople(db, async (tx) => {
    await assertErasable(tx, subject);
    if (await maySelfApprove(tx)) {
      await recordErasure(tx, subject, { actor, requestedBy: actor, selfApproved: true });
      return true;
    }
    const [filed] = await tx.insert(erasures).values({ subject, requestedBy: actor }).onConflictDoNothing().returning();
    if (!filed) throw new CountersignError("conflict", "This erasure already waits for a second person.");
    await auditInstall(tx, { kind: "erasure.requested", actor, person: subject });
    return false;
  });
  if (isErased) destroyKey(subject);
  return isErased ? "erased" : "waiting";
}

async function waitingRequest(tx: Transaction, subject: string): Promise<typeof erasures.$inferSelect> {
  const [request] = await tx
    .select()
    .from(erasures)
    .where(and(eq(erasures.subject, subject), isNull(erasures.erasedAt)));
  if (!request) throw new CountersignError("conflict", "This request has already been answered or withdrawn.");
  return request;
}

export async function countersignErasure(db: Database, actor: string, subject: string): Promise<void> {
  await changePeople(db, async (tx) => {
    const { requestedBy } = await waitingRequest(tx, subject);
    if (requestedBy === actor)
      throw new CountersignError("forbidden", "You asked for this, so somebody else must countersign it.");
    await assertErasable(tx, subject);
    await recordErasure(tx, subject, { actor, requestedBy });
  });
  destroyKey(subject);
}

export function declineErasure(db: Database, actor: string, subject: string): Promise<void> {
  return changePeople(db, async (tx) => {
    await waitingRequest(tx, subject);
    await tx.delete(erasures).where(eq(erasures.subject, subject));
    await auditInstall(tx, { kind: "erasure.declined", actor, person: subject });
  });
}

export function placeHold(db: Database, actor: string, subject: string, reason: string): Promise<void> {
  return changePeople(db, async (tx) => {
    await unerasedPerson(tx, subject);
    const sealedReason = seal(subject, reason);
    const [placed] = await tx
      .insert(legalHolds)
      .values({ subject, placedBy: actor, sealedReason })
      .onConflictDoNothing()
      .returning();
    if (!placed) throw new CountersignError("conflict", "This person is already under a legal hold.");
    await auditInstall(tx, { kind: "legal-hold.placed", actor, person: subject, sealedReason });
  });
}

export function liftHold(db: Database, actor: string, subject: string): Promise<void> {
  return changePeople(db, async (tx) => {
    const [lifted] = await tx.delete(legalHolds).where(eq(legalHolds.subject, subject)).returning();
    if (!lifted) throw new CountersignError("conflict", "This person is under no legal hold.");
    await auditInstall(tx, { kind: "legal-hold.lifted", actor, person: subject });
  });
}

/** Destroys again any key that a crash left, or a backup of the key store brought back. */
export async function enforceErasures(db: Database): Promise<void> {
  for (const { subject } of await db.select().from(erasures).where(isNotNull(erasures.erasedAt))) destroyKey(subject);
}
