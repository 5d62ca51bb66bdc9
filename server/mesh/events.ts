import { z } from "zod";
import { defineEvent } from "./event";

export const MAX_ATTEMPTS = 3;

const attemptSchema = z.object({ at: z.number(), error: z.string() });

export type Attempt = z.infer<typeof attemptSchema>;

/** A delivery failed three times. Its parents are the events that were not delivered. */
export const DeadLettered = defineEvent({
  name: "mesh.dead-lettered",
  kind: "perception",
  domain: "mesh",
  audit: "dead-letter",
  schema: z.object({ agent: z.string(), subscription: z.int(), attempts: z.array(attemptSchema) }),
});

export const Resent = defineEvent({
  name: "mesh.resent",
  kind: "action",
  domain: "mesh",
  audit: "human",
  schema: z.object({
    letter: z.int(),
    by: z.string(),
    /** The desk's time when the undelivered event was published. */
    firstSentAt: z.number(),
    /** Agents whose failures in the same decision have not been sent again. */
    stillFailed: z.array(z.string()),
  }),
  identity: ({ letter }) => String(letter),
  once: true,
});

export const Dropped = defineEvent({
  name: "mesh.dropped",
  kind: "perception",
  domain: "mesh",
  schema: z.object({ agent: z.string(), type: z.string(), reason: z.enum(["rate", "depth", "budget"]) }),
});
