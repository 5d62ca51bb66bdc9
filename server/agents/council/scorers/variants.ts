import { z } from "zod";

/** The parameters of a scorer's stance. One that is left out has its standard value. */
export const variantSchema = z.object({
  id: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/, "A variant's name is up to 40 small letters, digits and -"),
  /** Bull and bear: how much of the evidence against their side they heed. */
  discount: z.number().min(0).max(1).optional(),
  /** Bull and bear: the steepness of the curve from score to stance. */
  slope: z.number().min(0.5).max(10).optional(),
  /** Bull and bear: a factor on each analyst's signal. */
  weights: z.record(z.string(), z.number().min(0).max(3)).optional(),
  /** The anchor: how far it goes by the size of past moves, and not only by how many rose. */
  magnitude: z.number().min(0).max(1).optional(),
});

export type Variant = z.infer<typeof variantSchema>;

export const STANDARD: Variant = { id: "standard" };

const OF_SIGNALS: readonly Variant[] = [
  STANDARD,
  { id: "even-handed", discount: 0.85 },
  { id: "company-first", weights: { fundamental: 1.25, earnings: 1.25, sentiment: 0.75, macro: 0.75 } },
];

/** The variants that each scorer starts with as approved. */
export const SHIPPED_VARIANTS: Readonly<Record<string, readonly Variant[]>> = {
  bull: OF_SIGNALS,
  bear: OF_SIGNALS,
  anchor: [STANDARD, { id: "by-size", magnitude: 0.5 }],
};
