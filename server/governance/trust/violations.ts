import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { LevelSet } from "./autonomy";

const VIOLATION_KINDS = ["limit", "guardrail", "overconfidence"] as const;

export const ViolationRecorded = defineEvent({
  name: "autonomy.violation",
  kind: "decision",
  domain: "autonomy",
  classification: "internal",
  audit: "violation",
  urgent: true,
  schema: z.object({
    agent: z.string(),
    kind: z.enum(VIOLATION_KINDS),
    /** The intent's key, or that of the work. A retry has the same, and so counts once. */
    key: z.string(),
    reason: z.string(),
    session: z.int(),
    /** The decision at fault, where the violation came to light after it. */
    about: z.int().optional(),
  }),
  identity: ({ agent, kind, key }) => `${agent} ${kind} ${key}`,
  once: true,
});

/** More than any policy may ask for before it demotes. */
const MAX_KEPT = 100;

/** For each agent, the trading days of the violations that have not yet cost it a level. */
export const strikes = defineProjection<Record<string, number[]>>(
  "strikes",
  () => ({}),
  (on) => [
    on(ViolationRecorded, (state, { payload: { agent, session } }) => {
      state[agent] = [...(state[agent] ?? []), session].slice(-MAX_KEPT);
    }),
    on(LevelSet, (state, { payload: { agent, cause } }) => {
      if (cause === "violations" || cause === "version") delete state[agent];
    }),
  ],
);
