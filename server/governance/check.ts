import { z } from "zod";

/** From mildest to strictest. */
export const VERDICTS = ["allow", "escalate", "revise", "deny", "reduce-only", "halt"] as const;

export type Verdict = (typeof VERDICTS)[number];

const figure = z.union([z.number(), z.string(), z.boolean()]);

/** One gate's or one rule's finding. */
export const checkSchema = z.object({
  id: z.string(),
  verdict: z.enum(VERDICTS),
  value: figure.optional(),
  limit: figure.optional(),
  /** Present unless the verdict is allow. */
  message: z.string().optional(),
  /** For escalate: how many people must approve. */
  approvers: z.int().optional(),
  /** For reduce-only: further trading days that it lasts. */
  days: z.int().optional(),
  /** What a rule in shadow would have said. Its own verdict is always allow. */
  shadow: z.enum(VERDICTS).optional(),
  /** The rule could not be evaluated, and so denies. */
  error: z.literal(true).optional(),
});

export type Check = z.infer<typeof checkSchema>;

export function strictest(checks: readonly Check[]): Verdict {
  return checks.reduce<Verdict>(
    (worst, { verdict }) => (VERDICTS.indexOf(verdict) > VERDICTS.indexOf(worst) ? verdict : worst),
    "allow",
  );
}
