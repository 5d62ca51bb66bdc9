import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { erasures, legalHolds } from "@/db/schema/erasures";
import { accessRequests, people } from "@/db/schema/people";
import { voidLink } from "@/server/auth/links";
import { changePeople, HOST, updatePerson } from "@/server/auth/people";
import { endSessionsOf } from "@/server/auth/sessions";
import { INSTALL_LOG } from "@/server/observability/audit/install-log";
import { Notary } from "@/server/observability/audit/notary";
import { openProven, type Proven, proveEntries, provenSchema } from "@/server/observability/audit/proofs";
import { numbered, type Sink } from "@/server/observability/drain/sink";
import { ERASURE_RECEIPT, parseAs } from "@/server/observability/exports/formats";
import { destroyKey } from "@/server/observability/keys/seal";
import { CountersignError } from "@/server/platform/errors";
import { ERASED_KIND, recordErasure } from "./erase";

type Receipt = typeof ERASURE_RECEIPT & { person: string; erasedAt: string; record: Proven };

/** The erasure's own entry, with its proof and a signed checkpoint. It names nobody. */
export async function receiptOf(db: Database, subject: string): Promise<Receipt> {
  const [row] = await db.select().from(erasures).where(eq(erasures.subject, subject));
  if (!row?.erasedAt || row.entry === null) throw new CountersignError("not-found", "This person has not been erased.");
  const record = await proveEntries(db, await Notary.of(db), INSTALL_LOG, [row.entry]);
  return { ...ERASURE_RECEIPT, person: subject, erasedAt: row.erasedAt.toISOString(), record };
}

/** Only a signed entry counts, or whoever can write to the drain could destroy keys. */
export function subjectOf(text: string, name: string, notary: Notary): string {
  try {
    const [entry] = openProven(
      provenSchema.parse(parseAs(ERASURE_RECEIPT, text, name).record),
      INSTALL_LOG,
      notary.key,
    );
    if (entry?.kind === ERASED_KIND) return String(entry.person);
  } catch {}
  throw new CountersignError("unavailable", `${name} is not a receipt that this install signed.`);
}

/** A restored database may hold the person as they were before, even with an account. */
export async function eraseAgain(db: Database, subject: string): Promise<void> {
  destroyKey(subject);
  await changePeople(db, async (tx) => {
    if ((await tx.$count(erasures, and(eq(erasures.subject, subject), isNotNull(erasures.erasedAt)))) > 0) return;
    const [row] = await tx.select().from(people).where(eq(people.id, subject));
    await updatePerson(tx, subject, {
      removedAt: row?.removedAt ?? new Date(),
      roles: [],
      emailLookup: null,
      passwordHash: null,
    });
    await tx.delete(accessRequests).where(sql`${subject} in (${accessRequests.person}, ${accessRequests.requestedBy})`);
    await tx.delete(legalHolds).where(eq(legalHolds.subject, subject));
    await voidLink(tx, subject);
    await endSessionsOf(tx, subject);
    await recordErasure(tx, subject, { actor: HOST, requestedBy: HOST });
  });
}

export async function hasUnlistedErasures(db: Database, sink: Sink): Promise<boolean> {
  return (
    (await db.$count(
      erasures,
      and(isNotNull(erasures.erasedAt), sql`${erasures.listedIn} is distinct from ${sink.address}`),
    )) > 0
  );
}

/** All of an install's branches share one list. */
function receiptName({ install }: Notary, number: number): string {
  return `${install}/erasures/${numbered(number, "json")}`;
}

/** The people whom the drain lists as erased, in its order. */
export async function listedErasures(sink: Sink, notary: Notary): Promise<string[]> {
  const subjects: string[] = [];
  for (;;) {
    const name = receiptName(notary, subjects.length);
    const text = await sink.read(name);
    if (text === null) return subjects;
    subjects.push(subjectOf(text, `The drain's ${name}`, notary));
  }
}

/** Carries out every erasure that the drain lists, and then lists those that it lacks. */
export async function syncErasures(db: Database, sink: Sink): Promise<void> {
  const notary = await Notary.of(db);
  const listed = new Set<string>();
  for (let number = 0; ; number++) {
    const name = receiptName(notary, number);
    let text = await sink.read(name);
    if (text === null) {
      const done = await db.select().from(erasures).where(isNotNull(erasures.erasedAt)).orderBy(erasures.entry);
      const next = done.find(({ subject }) => !listed.has(subject));
      if (!next) return;
      await sink.create(name, `${JSON.stringify(await receiptOf(db, next.subject), null, 2)}\n`);
      // Another process may have taken the number first.
      text = (await sink.read(name)) ?? "";
    }
    const subject = subjectOf(text, `The drain's ${name}`, notary);
    await eraseAgain(db, subject);
    await db.update(erasures).set({ listedIn: sink.address }).where(eq(erasures.subject, subject));
    listed.add(subject);
  }
}
