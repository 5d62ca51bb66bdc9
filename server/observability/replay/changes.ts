import { z } from "zod";

// Screens import this file, so it imports nothing of the server.

const shares = z.record(z.string().max(64), z.number().min(0).max(1));

export const changesSchema = z.object({
  /** By scorer. */
  stances: shares.optional(),
  /** By voter. */
  trust: shares.optional(),
  price: z.number().min(0.0001).max(10_000_000).optional(),
  /** A version that the desk has run under. */
  policy: z
    .string()
    .max(64)
    .regex(/^[^\0]*$/)
    .optional(),
});

export type AskedChanges = z.infer<typeof changesSchema>;

type Figures = Omit<AskedChanges, "policy">;

/** A recorded figure that a what-if can change. `of` is a scorer, a voter or the instrument. */
export interface Lever {
  kind: "stance" | "trust" | "price";
  of: string;
  recorded: number;
  min: number;
  max: number;
}

export function leverValue({ stances, trust, price }: Figures, { kind, of, recorded }: Lever): number {
  return { stance: stances?.[of], trust: trust?.[of], price }[kind] ?? recorded;
}

export function withLever<Changes extends Figures>(changes: Changes, { kind, of }: Lever, value: number): Changes {
  if (kind === "price") return { ...changes, price: value };
  const field = kind === "stance" ? "stances" : "trust";
  return { ...changes, [field]: { ...changes[field], [of]: value } };
}
