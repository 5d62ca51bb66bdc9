import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { STANDARD, type Variant, variantSchema } from "./variants";

/** From now on the scorer works out its stance this way. */
export const VariantAdopted = defineEvent({
  name: "variant.adopted",
  kind: "decision",
  domain: "variant",
  classification: "internal",
  audit: "autonomy",
  schema: z.object({ scorer: z.string(), variant: variantSchema, reason: z.string() }),
});

/** The variant that each scorer uses, where it is not the standard one. */
export const variantBook = defineProjection<{ inUse: Record<string, Variant> }>(
  "variant-book",
  () => ({ inUse: {} }),
  (on) => [
    on(VariantAdopted, ({ inUse }, { payload: { scorer, variant } }) => {
      if (variant.id === STANDARD.id) delete inUse[scorer];
      else inUse[scorer] = variant;
    }),
  ],
);

export function variantOf(scorer: string, state: StateReader): Variant | undefined {
  return state.read(variantBook).inUse[scorer];
}
