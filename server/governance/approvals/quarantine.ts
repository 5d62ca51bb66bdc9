import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";

export const quarantineSchema = z.object({
  event: z.int(),
  by: z.string(),
  /** Sealed with the person's key. */
  reason: z.string(),
});

/** A person has found an event to be bad. The event stays in the log, as this one's parent. */
export const Quarantined = defineEvent({
  name: "quarantine.imposed",
  kind: "decision",
  domain: "quarantine",
  audit: "human",
  urgent: true,
  schema: quarantineSchema.extend({
    /** The waiting requests, and the standing lessons, that descend from it. */
    voids: z.array(z.int()),
    retracts: z.array(z.int()),
  }),
  identity: ({ event }) => String(event),
  once: true,
});
