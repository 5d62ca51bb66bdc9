import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { SHIPPED_VARIANTS, STANDARD, type Variant, variantSchema } from "./variants";

const VARIANT = { kind: "decision", domain: "variant", classification: "internal", audit: "autonomy" } as const;

/** People have made this the scorer's production variant. It replaces any choice of the scorer's own. */
export const VariantAdopted = defineEvent({
  ...VARIANT,
  name: "variant.adopted",
  schema: z.object({ scorer: z.string(), variant: variantSchema, reason: z.string() }),
});

/** A scorer at L1 or above has picked an approved variant. Null returns it to the production one. */
export const VariantChosen = defineEvent({
  ...VARIANT,
  name: "variant.chosen",
  schema: z.object({ variant: variantSchema.nullable(), reason: z.string() }),
});

/** A scorer at L3 has found a variant that nobody has approved yet. */
export const VariantProposed = defineEvent({
  ...VARIANT,
  name: "variant.proposed",
  kind: "proposal",
  schema: z.object({ variant: variantSchema, reason: z.string() }),
});

/** People have added this to the variants that the scorer may choose among. */
export const VariantApproved = defineEvent({
  ...VARIANT,
  name: "variant.approved",
  schema: z.object({
    scorer: z.string(),
    variant: variantSchema,
    by: z.array(z.string()),
    selfApproved: z.boolean().optional(),
  }),
});

interface VariantBook {
  /** Each of these is by scorer. A scorer in production with the standard variant has no entry. */
  inUse: Record<string, Variant>;
  chosen: Record<string, Variant>;
  approved: Record<string, Variant[]>;
}

export const variantBook = defineProjection<VariantBook>(
  "variants",
  () => ({ inUse: {}, chosen: {}, approved: {} }),
  (on) => [
    on(VariantAdopted, ({ inUse, chosen }, { payload: { scorer, variant } }) => {
      delete chosen[scorer];
      if (variant.id === STANDARD.id) delete inUse[scorer];
      else inUse[scorer] = variant;
    }),
    on(VariantChosen, ({ chosen }, { source, payload: { variant } }) => {
      if (variant) chosen[source] = variant;
      else delete chosen[source];
    }),
    on(VariantApproved, ({ approved }, { payload: { scorer, variant } }) => {
      approved[scorer] = [...(approved[scorer] ?? []), variant];
    }),
  ],
);

/** Undefined for the standard variant. */
export function variantOf(scorer: string, state: StateReader): Variant | undefined {
  const { chosen, inUse } = state.read(variantBook);
  const variant = chosen[scorer] ?? inUse[scorer];
  return variant?.id === STANDARD.id ? undefined : variant;
}

export function approvedVariants(scorer: string, state: StateReader): Variant[] {
  const { inUse, approved } = state.read(variantBook);
  const all = [...(SHIPPED_VARIANTS[scorer] ?? []), ...(approved[scorer] ?? []), inUse[scorer] ?? []].flat();
  return [...new Map(all.map((variant) => [variant.id, variant])).values()];
}
