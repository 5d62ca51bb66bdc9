import { z } from "zod";
import { reason } from "@/server/api/inputs";
import {
  discardDraft,
  draftNumbered,
  draftRollback,
  saveDraft,
  startDraft,
  updateDraft,
} from "@/server/api/policies/drafts";
import { approveDraft, askForReview, publishDraft } from "@/server/api/policies/publishing";
import { backtestDraft, latestPreview, startPreview } from "@/server/api/policies/trials";
import { countInReview, filersOn, named, standing, versionsBefore } from "@/server/api/policies/views";
import { procedure, router } from "@/server/api/trpc";
import { bundleSchema as files } from "@/server/governance/policy/bundle";
import { shippedFiles } from "@/server/governance/policy/files";
import { impose } from "@/server/orchestrator/halts";
import { findIntents, firingsOn } from "@/server/orchestrator/policies/past";
import { numberInForceAt, versionNumbered } from "@/server/orchestrator/policies/versions";

const number = z.int32().positive();
const desk = z.string().max(100);
const seen = z.object({ draft: number, hash: z.string().max(64) });
const previewOf = z.object({ draft: number, desk: desk.nullable() });

export const policiesRouter = router({
  standing: procedure("read").query(({ ctx }) => standing(ctx.db)),

  inReview: procedure("read").query(({ ctx }) => countInReview(ctx.db)),

  templates: procedure("read").query(() => shippedFiles("templates")),

  versions: procedure("read")
    .input(z.object({ cursor: number.optional() }))
    .query(({ ctx, input }) => versionsBefore(ctx.db, input.cursor)),

  version: procedure("read")
    .input(z.object({ number }))
    .query(async ({ ctx, input }) => named(ctx.db, await versionNumbered(ctx.db, input.number))),

  inForceAt: procedure("read")
    .input(z.object({ at: z.date() }))
    .query(({ ctx, input }) => numberInForceAt(ctx.db, input.at)),

  draft: procedure("read")
    .input(z.object({ id: number }))
    .query(async ({ ctx, input }) => named(ctx.db, await draftNumbered(ctx.db, input.id))),

  firings: procedure("read")
    .input(z.object({ desk }))
    .query(({ ctx, input }) => firingsOn(ctx.db, input.desk)),

  intents: procedure("read")
    .input(z.object({ desk, search: z.string().trim().max(100) }))
    .query(({ ctx, input }) => findIntents(ctx.db, input.desk, input.search, ctx.person.clearance)),

  filers: procedure("read")
    .input(z.object({ desk }))
    .query(({ ctx, input }) => filersOn(ctx.db, input.desk, ctx.person.clearance)),

  /** The hash keeps a browser from showing what it has cached for other content. */
  preview: procedure("read")
    .input(previewOf.extend(seen.shape))
    .query(({ ctx, input }) => latestPreview(ctx.db, ctx.person, input)),

  startPreview: procedure("policy.edit")
    .input(previewOf)
    .mutation(({ ctx, input }) => startPreview(ctx.db, ctx.person, input)),

  backtest: procedure("policy.edit")
    .input(z.object({ draft: number, desk }))
    .mutation(({ ctx, input }) => backtestDraft(ctx.db, ctx.person, input.draft, input.desk)),

  start: procedure("policy.edit")
    .input(z.object({ base: number, files }))
    .mutation(async ({ ctx, input }) => named(ctx.db, await startDraft(ctx.db, ctx.person.id, input))),

  save: procedure("policy.edit")
    .input(seen.extend({ files }))
    .mutation(async ({ ctx, input }) => named(ctx.db, await saveDraft(ctx.db, ctx.person.id, input, input.files))),

  update: procedure("policy.edit")
    .input(seen)
    .mutation(({ ctx, input }) => updateDraft(ctx.db, ctx.person.id, input)),

  discard: procedure("policy.edit")
    .input(seen)
    .mutation(({ ctx, input }) => discardDraft(ctx.db, ctx.person.id, input)),

  rollBack: procedure("policy.edit")
    .input(z.object({ to: number }))
    .mutation(({ ctx, input }) => draftRollback(ctx.db, ctx.person.id, input.to)),

  askForReview: procedure("policy.edit")
    .input(seen.extend({ reason: reason.min(1, "Say why the rules should change.") }))
    .mutation(({ ctx, input }) => askForReview(ctx.db, ctx.person.id, input, input.reason)),

  approve: procedure("policy.publish")
    .input(seen)
    .mutation(({ ctx, input }) => approveDraft(ctx.db, ctx.person.id, input)),

  publish: procedure("policy.publish")
    .input(seen)
    .mutation(({ ctx, input }) => publishDraft(ctx.db, ctx.person.id, input)),

  restrict: procedure("restrict")
    .input(z.object({ symbol: z.string().max(100), reason }))
    .mutation(({ ctx, input }) => impose(ctx.db, { ...input, mode: "halt", by: ctx.person.id })),
});
