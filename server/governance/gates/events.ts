import { z } from "zod";
import { checkSchema, VERDICTS } from "@/server/governance/check";
import type { Facts } from "@/server/governance/policy/facts";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { filingSchema, standingSchema } from "./checks";

export const GateChecked = defineEvent({
  name: "gate.checked",
  kind: "decision",
  domain: "gate",
  classification: "confidential",
  audit: "verdict",
  schema: z.object({
    stage: z.enum(["filing", "approval", "send"]),
    intent: z.int(),
    verdict: z.enum(VERDICTS),
    checks: z.array(checkSchema),
    policyVersion: z.string(),
    filing: filingSchema,
    order: z.object({ standing: standingSchema, facts: z.custom<Facts>() }).optional(),
    /** Other open orders in this name, which count toward its limits. */
    counted: z.array(z.int()),
    /** Observed, not enforced. */
    observed: z.literal(true).optional(),
  }),
});

export type Review = PayloadOf<typeof GateChecked>;
