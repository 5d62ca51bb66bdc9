import { z } from "zod";
import { type DeskEvent, defineEvent, type EventRef, type PayloadOf, refOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { positiveAmountSchema } from "@/server/trading/money";
import { RequestClosed } from "@/server/transactions/outcomes";

export const APPROVE = "approve";
export const REJECT = "reject";

/** A question or an approval request has entered the queue. Its id is the `seq` of this event. */
export const RequestOpened = defineEvent({
  name: "request.opened",
  kind: "action",
  domain: "request",
  schema: z.object({
    topic: z.enum(["trade", "saga", "promotion", "question"]),
    agent: z.string(),
    title: z.string(),
    options: z.array(z.string()),
    approvers: z.int(),
    /** On the wall clock. Null for one that never expires. */
    expiresAt: z.number().nullable(),
    detail: z.json(),
  }),
});

export const answerSchema = z.object({
  request: z.int(),
  /** The request's hash, which seals the intent and the figures that were shown. */
  shown: z.string(),
  by: z.string(),
  choice: z.string(),
  amount: positiveAmountSchema.optional(),
  /** Sealed with the person's key. */
  reason: z.string().optional(),
  /** The install has only ever had one person, who stands for both approvers. */
  selfApproved: z.boolean().optional(),
});

export type RequestAnswer = z.infer<typeof answerSchema>;

const ANSWER = { kind: "decision", domain: "request", schema: answerSchema } as const;

export const PersonAnswered = defineEvent({ ...ANSWER, name: "request.answered", audit: "human" });
export const StandInAnswered = defineEvent({ ...ANSWER, name: "request.answered-by-stand-in", audit: "stand-in" });

/** The wall clock has passed a request's deadline. */
export const DeadlinePassed = defineEvent({
  name: "request.deadline",
  kind: "perception",
  domain: "request",
  schema: z.object({}),
});

export interface OpenRequest extends PayloadOf<typeof RequestOpened> {
  ref: EventRef;
  answers: (RequestAnswer & { ref: EventRef })[];
}

export const requests = defineProjection<Record<number, OpenRequest>>(
  "requests",
  () => ({}),
  (on) => {
    const answered = (open: Record<number, OpenRequest>, event: DeskEvent<RequestAnswer>): void => {
      open[event.payload.request]?.answers.push({ ...event.payload, ref: refOf(event) });
    };
    return [
      on(RequestOpened, (open, event) => {
        open[event.seq] = { ...event.payload, ref: refOf(event), answers: [] };
      }),
      on(PersonAnswered, answered),
      on(StandInAnswered, answered),
      on(RequestClosed, (open, { payload }) => {
        delete open[payload.request];
      }),
    ];
  },
);

export function openRequests(state: StateReader): OpenRequest[] {
  return Object.values(state.read(requests));
}

export function waitingTrades(state: StateReader): OpenRequest[] {
  return openRequests(state).filter(({ topic }) => topic === "trade");
}

/** Questions on which a trade waits. */
export function pressingQuestions(state: StateReader): OpenRequest[] {
  return openRequests(state).filter(({ topic, expiresAt }) => topic === "question" && expiresAt !== null);
}
