import { z } from "zod";
import { type DeskEvent, defineEvent, type PayloadOf } from "@/server/mesh/event";
import { DeadLettered, Dropped, Resent } from "@/server/mesh/events";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import type { Agent } from "@/server/workspace/agent";
import { Intent } from "./outcomes";
import { DECISION_RESULTS } from "./results";

export const DecisionClosed = defineEvent({
  name: "decision.closed",
  kind: "decision",
  domain: "decision",
  urgent: true,
  schema: z.object({ result: z.enum(DECISION_RESULTS), reason: z.string().optional() }),
});

export type IntentEvent = DeskEvent<PayloadOf<typeof Intent>>;

interface OpenDecision {
  /** The desk's time at the trigger. A dead letter sent again keeps it, so an old signal stays old. */
  signalAt: number;
  /** Agents whose part in it failed. */
  failed: string[];
  intents: IntentEvent[];
}

export const openDecisions = defineProjection<Record<number, OpenDecision>>(
  "decisions",
  () => ({}),
  (on) => {
    const fail = (open: Record<number, OpenDecision>, event: DeskEvent<{ agent: string }>): void => {
      const failed = open[event.decision ?? 0]?.failed;
      if (failed && !failed.includes(event.payload.agent)) failed.push(event.payload.agent);
    };
    return [
      on("*", (open, { seq, decision, time }) => {
        if (seq === decision) open[seq] = { signalAt: time, failed: [], intents: [] };
      }),
      on(Resent, (open, { decision, payload }) => {
        if (decision === null) return;
        open[decision] = {
          signalAt: payload.firstSentAt,
          intents: [],
          ...open[decision],
          failed: [...payload.stillFailed],
        };
      }),
      on(DeadLettered, fail),
      on(Dropped, fail),
      on(Intent, (open, event) => {
        open[event.decision ?? 0]?.intents.push(event);
      }),
      on(DecisionClosed, (open, { decision }) => {
        delete open[decision ?? 0];
      }),
    ];
  },
);

export function decisionOf(event: { decision: number | null }, state: StateReader): OpenDecision | undefined {
  return state.read(openDecisions)[event.decision ?? 0];
}

export function intentOf(event: { decision: number | null }, seq: number, state: StateReader): IntentEvent {
  return required(
    decisionOf(event, state)?.intents.find((intent) => intent.seq === seq),
    `intent ${seq}`,
  );
}

/** Closes each decision that has gone quiet with nothing under way, so that a failure never passes for a Hold. */
export function registrar(isUnderWay: (decision: number, state: StateReader) => boolean): Agent {
  return {
    id: "registrar",
    role: "Closes a decision that an agent left unfinished",
    space: "risk",
    clearance: "restricted",
    publishes: [DecisionClosed],
    subscriptions: [],
    whenQuiet(events, { state, awaited }) {
      const stalled = new Map<number, DeskEvent>();
      for (const event of events) {
        if (event.decision !== null && !event.hypothetical && decisionOf(event, state))
          stalled.set(event.decision, event);
      }
      return [...stalled]
        .filter(([decision]) => !isUnderWay(decision, state) && awaited(decision).length === 0)
        .map(([, last]) => {
          const failed = decisionOf(last, state)?.failed ?? [];
          const reason = failed.length > 0 ? `${failed.join(", ")} failed` : `Nothing followed ${last.type}`;
          return DecisionClosed.draft({ result: "agent-failed", reason }, { causedBy: [last] });
        });
    },
  };
}
