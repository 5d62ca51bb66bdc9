import { z } from "zod";
import { defineEvent, type EventRef, refOf } from "@/server/mesh/event";
import { defineProjection } from "@/server/mesh/projection";
import { DecisionClosed } from "@/server/transactions/decisions";

/** A run's id is the `seq` of this event. */
export const PatternStarted = defineEvent({
  name: "pattern.started",
  kind: "action",
  domain: "pattern",
  schema: z.object({ pattern: z.string(), input: z.unknown() }),
});

/** Steps that can begin together share one event. A step that is tried again has its attempt after a `#`. */
export const StepsBegun = defineEvent({
  name: "pattern.steps-begun",
  kind: "action",
  domain: "pattern",
  schema: z.object({ run: z.int(), steps: z.array(z.string()) }),
});

export const StepEnded = defineEvent({
  name: "pattern.step-ended",
  kind: "inference",
  domain: "pattern",
  schema: z.object({
    run: z.int(),
    step: z.string(),
    output: z.unknown().optional(),
    error: z.string().optional(),
    /** Only a slow step takes time. */
    tookMs: z.int().optional(),
  }),
});

export const PatternEnded = defineEvent({
  name: "pattern.ended",
  kind: "decision",
  domain: "pattern",
  schema: z.object({ run: z.int(), pattern: z.string(), error: z.string().optional() }),
});

export interface StepOutcome {
  event: EventRef;
  output?: unknown;
  error?: string;
  tookMs?: number;
}

export interface PatternRun {
  pattern: string;
  start: EventRef;
  input: unknown;
  begun: string[];
  outcomes: Record<string, StepOutcome>;
}

export const runningPatterns = defineProjection<Record<number, PatternRun>>(
  "patterns",
  () => ({}),
  (on) => [
    on(PatternStarted, (runs, event) => {
      runs[event.seq] = { ...event.payload, start: refOf(event), begun: [], outcomes: {} };
    }),
    on(StepsBegun, (runs, { payload }) => runs[payload.run]?.begun.push(...payload.steps)),
    on(StepEnded, (runs, event) => {
      const { run, step, ...outcome } = event.payload;
      const outcomes = runs[run]?.outcomes;
      if (outcomes) outcomes[step] ??= { ...outcome, event: refOf(event) };
    }),
    on(PatternEnded, (runs, { payload }) => {
      delete runs[payload.run];
    }),
    // A run that was cut off, by a limit of the mesh or a dead letter, has no end of its own.
    on(DecisionClosed, (runs, { decision, payload }) => {
      if (payload.result !== "agent-failed") return;
      for (const { start } of Object.values(runs)) if (start.decision === decision) delete runs[start.seq];
    }),
  ],
);
