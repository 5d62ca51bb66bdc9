import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { CHOICES, RESULTS } from "./tally";

export const Proposed = defineEvent({
  name: "consensus.proposed",
  kind: "proposal",
  domain: "consensus",
  classification: "internal",
  posted: true,
  schema: z.object({
    /** Picks the voting rule. */
    kind: z.string(),
    /** The field of expertise in which voters' authority is looked up. */
    expertise: z.string(),
    reason: z.string(),
  }),
});

/** Not posted, so that no voter sees another's answer. */
export const Voted = defineEvent({
  name: "consensus.voted",
  kind: "decision",
  domain: "consensus",
  schema: z.object({ choice: z.enum(CHOICES), reason: z.string() }),
});

export const Resolved = defineEvent({
  name: "consensus.resolved",
  kind: "decision",
  domain: "consensus",
  posted: true,
  schema: z.object({
    kind: z.string(),
    proposer: z.string(),
    rule: z.object({
      quorum: z.int(),
      required: z.array(z.string()),
      weighting: z.enum(["weighted", "head-count"]),
      tieBand: z.number(),
    }),
    result: z.enum(RESULTS),
    endorsed: z.number(),
    challenged: z.number(),
    margin: z.number(),
    ballots: z.array(
      z.object({
        voter: z.string(),
        choice: z.enum(CHOICES),
        authority: z.number(),
        confidence: z.number(),
        trust: z.number(),
        weight: z.number(),
      }),
    ),
  }),
});
