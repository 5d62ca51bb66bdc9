import { eq } from "drizzle-orm";
import type { Database, Transaction } from "@/db/client";
import { policyDrafts } from "@/db/schema/policies";
import { inOrder, parseBundle } from "@/server/governance/policy/bundle";
import { mergeFiles } from "@/server/governance/policy/merge";
import type { PolicyFile } from "@/server/governance/policy/policy";
import { auditInstall } from "@/server/observability/audit/install-log";
import { notifyChanged } from "@/server/orchestrator/channels";
import { hashOf, holdPublished, type Version, versionNumbered } from "@/server/orchestrator/policies/versions";
import { CountersignError, required } from "@/server/platform/errors";

export type Draft = typeof policyDrafts.$inferSelect;

/** An act names the content that its person saw. */
export interface Seen {
  draft: number;
  hash: string;
}

export const OPEN_STATES = ["editing", "in-review", "approved"] as const;

export async function draftNumbered(db: Database | Transaction, id: number): Promise<Draft> {
  const [draft] = await db.select().from(policyDrafts).where(eq(policyDrafts.id, id));
  if (!draft) throw new CountersignError("not-found", `There is no draft ${id}.`);
  return draft;
}

/** Acts on drafts take turns with each other and with publishing. */
export function withDraft<T>(
  db: Database,
  seen: Seen,
  act: (tx: Transaction, draft: Draft, published: Version) => Promise<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    const published = await holdPublished(tx);
    const draft = await draftNumbered(tx, seen.draft);
    if (draft.state === "published" || draft.state === "discarded") {
      throw new CountersignError("conflict", `Draft ${draft.id} has already been ${draft.state}.`);
    }
    if (draft.hash !== seen.hash) {
      throw new CountersignError("conflict", `Draft ${draft.id} has been edited since you opened it. Read it again.`);
    }
    return act(tx, draft, published);
  });
}

/** Changes a draft and records who did. */
export async function amend(
  tx: Transaction,
  { id }: Draft,
  changes: Partial<Draft>,
  act: { kind: string; actor: string; [detail: string]: unknown },
): Promise<Draft> {
  const draft = required(
    (await tx.update(policyDrafts).set(changes).where(eq(policyDrafts.id, id)).returning())[0],
    "draft",
  );
  await auditInstall(tx, { ...act, draft: id, hash: draft.hash });
  await notifyChanged(tx);
  return draft;
}

/** Throws if a file is invalid. New content has nobody's approval. */
function content(actor: string, files: readonly PolicyFile[]): Omit<Draft, "id" | "base"> {
  parseBundle(files);
  const unsigned = { state: "editing", approver: null, note: null, restores: null } as const;
  return { ...unsigned, files: inOrder(files), hash: hashOf(files), author: actor, savedAt: new Date() };
}

export function startDraft(
  db: Database,
  actor: string,
  { base, files, restores = null }: { base: number; files: readonly PolicyFile[]; restores?: number | null },
): Promise<Draft> {
  const values = { ...content(actor, files), base, restores };
  return db.transaction(async (tx) => {
    await holdPublished(tx);
    await versionNumbered(tx, base);
    const draft = required((await tx.insert(policyDrafts).values(values).returning())[0], "draft");
    await auditInstall(tx, { kind: "policy.drafted", actor, draft: draft.id, hash: draft.hash, base, restores });
    await notifyChanged(tx);
    return draft;
  });
}

export function saveDraft(db: Database, actor: string, seen: Seen, files: readonly PolicyFile[]): Promise<Draft> {
  const edited = content(actor, files);
  return withDraft(db, seen, async (tx, draft) =>
    edited.hash === draft.hash
      ? draft
      : amend(tx, draft, edited, { kind: "policy.edited", actor, voidedApprovalOf: draft.approver }),
  );
}

/** Carries a draft's changes over to the version that was published after it began. */
export function updateDraft(db: Database, actor: string, seen: Seen): Promise<Draft> {
  return withDraft(db, seen, async (tx, draft, { number: base, files }) => {
    if (draft.base === base) return draft;
    const merged = mergeFiles((await versionNumbered(tx, draft.base)).files, draft.files, files);
    const act = { kind: "policy.edited", actor, base, voidedApprovalOf: draft.approver };
    return amend(tx, draft, { ...content(actor, merged), base }, act);
  });
}

export function discardDraft(db: Database, actor: string, seen: Seen): Promise<Draft> {
  return withDraft(db, seen, (tx, draft) =>
    amend(tx, draft, { state: "discarded" }, { kind: "policy.discarded", actor }),
  );
}

/** A rollback is a draft of an earlier version's files, and is reviewed like any other. */
export async function draftRollback(db: Database, actor: string, number: number): Promise<Draft> {
  const published = await db.transaction(holdPublished);
  const { files, hash } = await versionNumbered(db, number);
  if (hash === published.hash) throw new CountersignError("invalid", `The rules of v${number} are already in force.`);
  return startDraft(db, actor, { base: published.number, files, restores: number });
}
