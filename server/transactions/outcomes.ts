import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";

const text = z.string().min(1).max(2_000);

/** A frozen request to act. The gate handles it, and only an intent that passes becomes an order. */
export const Intent = defineEvent({
  name: "outcome.intent",
  kind: "proposal",
  domain: "intent",
  classification: "confidential",
  audit: "intent",
  schema: z.object({
    /** Names the handler that understands `action`. */
    kind: z.string().max(64),
    /** An agent's intents with the same key act at most once. */
    key: z.string().min(1).max(200),
    /** How many times it has been sent back and filed again. */
    revision: z.int().min(0),
    action: z.json(),
    /** Reasons for which the proposer itself wants a person to look. */
    concerns: z.array(z.object({ id: z.string().max(64), message: text })).max(10),
    consensus: z.object({ spread: z.number(), dissent: z.boolean(), margin: z.number() }),
    /** It gets a verdict, and nothing follows from that. */
    observed: z.literal(true).optional(),
  }),
});

/**
 * Advice that binds nobody. It is posted on the blackboard for its addressee to take up or leave, is not repeated
 * within the deduplication window, and is audited only as part of the input that led to it.
 */
export const Recommendation = defineEvent({
  name: "outcome.recommendation",
  kind: "inference",
  domain: "recommendation",
  posted: true,
  schema: z.object({ to: z.string(), about: z.string(), advice: z.string().max(64), reason: text }),
  identity: ({ to, about, advice }) => `${to} ${about} ${advice}`,
});

/** Something that only a person can know. It waits in the queue without expiring or holding the clock. */
export const Question = defineEvent({
  name: "outcome.question",
  kind: "proposal",
  domain: "request",
  audit: "question",
  schema: z.object({
    question: text,
    options: z.array(z.string().min(1).max(80)).min(2).max(6),
    /** A trade waits on it, so it does hold the clock, and lapses as a trade would. Its last option declines. */
    lapses: z.boolean().optional(),
  }),
});

/** Something that may go ahead only if people agree. */
export const ApprovalRequest = defineEvent({
  name: "outcome.approval-request",
  kind: "proposal",
  domain: "request",
  audit: "approval-request",
  schema: z.object({
    topic: z.enum(["trade", "saga", "promotion"]),
    /** The agent on whose behalf it is asked. */
    agent: z.string(),
    title: text,
    approvers: z.int().min(1).max(5),
    /** The figures that the approvers are shown. Their form depends on the topic. */
    detail: z.json(),
  }),
});

export const REQUEST_ENDS = ["approved", "rejected", "answered", "expired", "voided"] as const;

/** How a question or an approval request ended. */
export const RequestClosed = defineEvent({
  name: "request.closed",
  kind: "decision",
  domain: "request",
  urgent: true,
  schema: z.object({
    request: z.int(),
    topic: z.enum(["trade", "saga", "promotion", "question"]),
    state: z.enum(REQUEST_ENDS),
    /** The people, or the stand-in, whose answers ended it. */
    by: z.array(z.string()),
    /** The option chosen, or why it expired or was voided. */
    note: z.string().optional(),
    /** The smallest amount that an approver reduced it to. */
    amount: z.string().optional(),
  }),
});
