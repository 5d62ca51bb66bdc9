import type { Database, Transaction } from "@/db/client";
import { stillMay } from "@/server/auth/people";
import { maySelfApprove } from "@/server/auth/self-approval";
import { failingExamples, parseBundle } from "@/server/governance/policy/bundle";
import { fold } from "@/server/governance/policy/expression";
import { unknownWord } from "@/server/governance/policy/problem";
import { seal } from "@/server/observability/keys/seal";
import { TEMPLATE_NAMES } from "@/server/orchestrator/desks/templates";
import { enqueue } from "@/server/orchestrator/inbox";
import { appendVersion, type Version } from "@/server/orchestrator/policies/versions";
import { policySets } from "@/server/orchestrator/policy-set";
import { listDesks } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import { amend, type Draft, type Seen, withDraft } from "./drafts";

const EXAMPLES_NAMED = 3;

/** Runs at each step, since another version can be published between any two. */
function assertPublishable({ id, base, hash, files }: Draft, published: Version): void {
  if (base !== published.number) {
    const cause = `Draft ${id} began from v${base}, and v${published.number} has been published since.`;
    throw new CountersignError("conflict", `${cause} Bring it up to date, and have it reviewed again.`);
  }
  if (hash === published.hash) throw new CountersignError("invalid", `Draft ${id} does not differ from v${base}.`);
  const policies = parseBundle(files);
  const isEdited = (index: number): boolean => !published.files.some(({ source }) => source === files[index]?.source);
  for (const { name, scope } of policies.filter((_, index) => isEdited(index))) {
    if (!scope.template || TEMPLATE_NAMES.some((known) => fold(known) === fold(scope.template ?? ""))) continue;
    throw new CountersignError("invalid", `${name}.yaml: ${unknownWord("template", scope.template, TEMPLATE_NAMES)}`);
  }
  const failing = failingExamples(policies);
  if (failing.length === 0) return;
  const more = failing.length > EXAMPLES_NAMED ? `, and ${failing.length - EXAMPLES_NAMED} more` : "";
  const named = failing.slice(0, EXAMPLES_NAMED).join(", ");
  throw new CountersignError("invalid", `Every example must pass first. These fail: ${named}${more}.`);
}

/** The first signature. It is the last editor's, so that the second is always that of somebody who only read it. */
export function askForReview(db: Database, actor: string, seen: Seen, reason: string): Promise<Draft> {
  return withDraft(db, seen, (tx, draft, published) => {
    if (draft.author !== actor)
      throw new CountersignError("forbidden", "Only whoever saved a draft last can send it for review.");
    if (draft.state !== "editing")
      throw new CountersignError("conflict", "This draft has already been sent for review.");
    assertPublishable(draft, published);
    const note = seal(actor, reason);
    return amend(tx, draft, { state: "in-review", note }, { kind: "policy.review-asked", actor, note });
  });
}

async function isSelfApproved(tx: Transaction, author: string, approver: string): Promise<boolean> {
  if (author !== approver) return false;
  if (await maySelfApprove(tx)) return true;
  throw new CountersignError("forbidden", "A draft must be approved by somebody other than its author.");
}

export function approveDraft(db: Database, actor: string, seen: Seen): Promise<Draft> {
  return withDraft(db, seen, async (tx, draft, published) => {
    if (draft.state === "editing") throw new CountersignError("conflict", "This draft has not been sent for review.");
    assertPublishable(draft, published);
    const selfApproved = await isSelfApproved(tx, draft.author, actor);
    return amend(tx, draft, { state: "approved", approver: actor }, { kind: "policy.approved", actor, selfApproved });
  });
}

/** The version, its audit entry and every paper desk's command commit together. No desk sends an order past that command. */
export function publishDraft(db: Database, actor: string, seen: Seen): Promise<{ version: number }> {
  return withDraft(db, seen, async (tx, draft, published) => {
    const { author, approver, files, note, restores } = draft;
    if (approver === null) throw new CountersignError("forbidden", "A second person must approve this draft first.");
    assertPublishable(draft, published);
    if (!(await stillMay(tx, approver, "policy.publish"))) {
      throw new CountersignError("forbidden", "Its approver no longer holds the compliance role, so it needs another.");
    }
    const signed = { author, approver, note, restores, selfApproved: await isSelfApproved(tx, author, approver) };
    const version = published.number + 1;
    await appendVersion(tx, { number: version, files, ...signed });

    const setFor = policySets(`v${version}`, files);
    const desks = (await listDesks(tx)).filter(({ kind }) => kind === "paper");
    for (const desk of desks) {
      await enqueue(tx, desk, { do: "load-policy", ...setFor({ name: desk.name, template: desk.config.template }) });
    }
    const act = { kind: "policy.published", actor, version, ...signed, desks: desks.map(({ name }) => name) };
    await amend(tx, draft, { state: "published" }, act);
    return { version };
  });
}
