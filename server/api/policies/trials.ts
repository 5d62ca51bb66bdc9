import type { Database } from "@/db/client";
import { type Job, latestJob, type Starter, startJob } from "@/server/orchestrator/jobs/jobs";
import { startBacktest } from "@/server/orchestrator/manage/backtests";
import type { Impact } from "@/server/orchestrator/policies/impact";
import { previewJob } from "@/server/orchestrator/policies/preview";
import { publishedVersion } from "@/server/orchestrator/policies/versions";
import { policySets } from "@/server/orchestrator/policy-set";
import { deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { type Draft, draftNumbered } from "./drafts";

interface PreviewOf {
  draft: number;
  /** Null is every desk. */
  desk: string | null;
}

/** A preview holds for one content against one version, so an edit or a publish leaves none standing. */
async function subjectOf(
  db: Database,
  { draft: id, desk }: PreviewOf,
): Promise<{ draft: Draft; against: number; subject: string }> {
  const [draft, { number: against }] = [await draftNumbered(db, id), await publishedVersion(db)];
  return {
    draft,
    against,
    subject: `draft ${id} (${draft.hash.slice(0, 12)}) against v${against} on ${desk ?? "every desk"}`,
  };
}

export async function startPreview(db: Database, by: Starter, of: PreviewOf): Promise<string> {
  const { draft, against, subject } = await subjectOf(db, of);
  const running = await latestJob(db, previewJob, subject, by.clearance);
  if (running && !running.endedAt && running.startedBy === by.id) return running.id;
  if (of.desk !== null) await deskNamed(db, of.desk);
  return startJob(
    db,
    previewJob,
    { files: draft.files, against, desk: of.desk, clearance: by.clearance },
    { by, subject },
  );
}

export async function latestPreview(db: Database, { clearance }: Starter, of: PreviewOf): Promise<Job<Impact> | null> {
  return latestJob(db, previewJob, (await subjectOf(db, of)).subject, clearance);
}

/** Runs a desk's past again from its first day, under the draft, as a new backtest. */
export async function backtestDraft(
  db: Database,
  by: Starter,
  id: number,
  like: string,
): Promise<{ desk: string; job: string }> {
  const [draft, { config, summary }] = [await draftNumbered(db, id), await deskNamed(db, like)];
  if (!summary?.date)
    throw new CountersignError("invalid", `${like} has not traded yet, so it has no past to run again.`);
  const standIn = { escalations: config.standIn?.escalations ?? "approve", until: null };
  return startBacktest(db, by, {
    config: { ...config, to: summary.date, mode: "direct", standIn, addedPolicy: draft.hash },
    policy: policySets(`draft ${id}`, draft.files)({ name: like, template: config.template }),
  });
}
