import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { CHOICES, POLL_METHODS, POLL_RESULTS, RESULTS } from "./tally";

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

export const pollSchema = z.object({
  rule: z.object({ method: z.enum(POLL_METHODS), least: z.int(), deadlineMs: z.number() }),
  result: z.enum(POLL_RESULTS),
  winner: z.string().nullable(),
  weight: z.number(),
  confidence: z.number(),
  leaders: z.array(z.string()),
  ballots: z.array(
    z.object({
      voter: z.string(),
      option: z.string(),
      confidence: z.number(),
      reason: z.string(),
      authority: z.number(),
      trust: z.number(),
      tookMs: z.int(),
      weight: z.number(),
      late: z.boolean(),
    }),
  ),
  /** Why each voter that failed cast no ballot. */
  failures: z.record(z.string(), z.string()),
});

/** The count of a vote among several options on its subject. */
export const Polled = defineEvent({
  name: "consensus.polled",
  kind: "decision",
  domain: "consensus",
  schema: pollSchema,
});
