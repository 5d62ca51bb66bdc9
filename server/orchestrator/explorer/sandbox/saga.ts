import { z } from "zod";
import { type DeskEvent, type Draft, defineEvent } from "@/server/mesh/event";
import { DeskState } from "@/server/mesh/projection";
import { COMPENSATIONS, SAGA_STEPS } from "@/server/orchestrator/explorer/names";
import { required } from "@/server/platform/errors";
import { LessonLearned, LessonRetracted, proceduralMemory, recall, type Setting } from "@/server/transactions/memory";
import { ApprovalRequest, RequestClosed } from "@/server/transactions/outcomes";
import { coordinator } from "@/server/transactions/saga/coordinator";
import { type Compensation, type Step, startSaga } from "@/server/transactions/saga/definition";
import {
  ReversalAnswered,
  type SagaEnd,
  SagaEnded,
  SagaStepped,
  type StepState,
} from "@/server/transactions/saga/events";
import { runningSagas } from "@/server/transactions/saga/state";
import { type Agent, on } from "@/server/workspace/agent";
import { extra, sandbox } from "./sandbox";

export const sagaSchema = z.object({
  failing: z.enum(SAGA_STEPS).nullable(),
  compensations: z.record(z.enum(SAGA_STEPS), z.enum(COMPENSATIONS)),
  /** What the world answers, should the saga ask. */
  partlyDone: z.boolean(),
  riskConfirms: z.boolean(),
  personAccepts: z.boolean(),
});

export type SagaTrial = z.infer<typeof sagaSchema>;
type StepName = (typeof SAGA_STEPS)[number];

const LookedUp = defineEvent({ name: "order.looked-up", kind: "perception", domain: "order", schema: z.object({}) });

const LEARNER = { id: "portfolio", space: "portfolio" };
const CAUTION: Setting = { key: "caution", initial: 0, min: 0, max: 1 };
const SIZE: Setting = { key: "size", initial: 0.8, min: 0.4, max: 1 };

function lessonsOf(step: StepName, saga: number): Draft[] {
  const lesson = { saga, owner: "portfolio", reason: "For an experiment" };
  if (step === "approve") return [LessonLearned.draft({ ...lesson, scope: "agent", key: CAUTION.key, change: 0.01 })];
  return step === "size" ? [LessonLearned.draft({ ...lesson, scope: "workspace", key: SIZE.key, change: 0.05 })] : [];
}

function stepOf(name: StepName, { failing, compensations, partlyDone }: SagaTrial): Step<unknown> {
  const ways: { [Way in Compensation<unknown> as Way["kind"]]: Way } = {
    inverse: { kind: "inverse", undo: () => [] },
    confirmed: { kind: "confirmed", confirmer: "risk", undo: () => [] },
    forward: { kind: "forward", patience: 3, recover: () => [LookedUp.draft({})] },
    partial: { kind: "partial", stands: () => partlyDone, undoRest: () => [] },
    escalate: { kind: "escalate", brief: () => ({}) },
  };
  const compensation = ways[compensations[name]];
  if (name !== failing) return { name, compensation, run: ({ saga }) => lessonsOf(name, saga) };
  return {
    name,
    compensation,
    progress({ saga, state }) {
      if (compensation.kind !== "forward") return { is: "failed", reason: "You made it fail" };
      return state.read(runningSagas)[saga]?.recoveries ? { is: "done" } : { is: "unsure", reason: "No answer came" };
    },
  };
}

function answerers({ riskConfirms: confirmed, personAccepts }: SagaTrial): Agent[] {
  const state = personAccepts ? "approved" : "rejected";
  const confirm = on(SagaStepped, ({ payload }) =>
    payload.state === "confirming"
      ? ReversalAnswered.draft({ saga: payload.saga, confirmed, reason: "As you chose" })
      : undefined,
  );
  const answer = on(ApprovalRequest, ({ seq }) => RequestClosed.draft({ request: seq, topic: "saga", state, by: [] }));
  return [
    extra({ id: "risk", space: "risk", publishes: [ReversalAnswered], subscriptions: [confirm] }),
    extra({ id: "person", space: "risk", publishes: [RequestClosed], subscriptions: [answer] }),
  ];
}

export interface Remembered {
  caution: number;
  size: number;
}

/** With procedural memory as it was just after. */
export interface Move extends Remembered {
  /** Null for a change to memory. */
  step: StepName | null;
  state: StepState | "learned" | "retracted";
}

function moveIn(event: DeskEvent): Pick<Move, "step" | "state"> | null {
  if (LessonLearned.is(event)) return { step: null, state: "learned" };
  if (LessonRetracted.is(event)) return { step: null, state: "retracted" };
  if (!SagaStepped.is(event) || event.payload.state === "waiting") return null;
  return { step: event.payload.step as StepName, state: event.payload.state };
}

/** A saga shaped like a trade's, whose steps do nothing but learn, run by the desks' own coordinator. */
export function trySaga(trial: SagaTrial): { before: Remembered; moves: Move[]; end: SagaEnd } {
  const steps = SAGA_STEPS.map((name) => stepOf(name, trial));
  const publisher = coordinator([{ name: "trade", steps, wakesOn: [LookedUp], publishes: [LessonLearned, LookedUp] }]);
  const runtime = sandbox({ agents: [publisher, ...answerers(trial)], projections: [runningSagas, proceduralMemory] });
  const events = runtime
    .take({ publisher, opens: "ACME", drafts: [startSaga("trade", {})] })
    .records.map(({ event }) => event);

  const memory = new DeskState([proceduralMemory]);
  const remembered = (): Remembered => ({
    caution: recall(memory, LEARNER, CAUTION).value,
    size: recall(memory, LEARNER, SIZE).value,
  });
  const before = remembered();
  const moves = events.flatMap((event) => {
    memory.apply(event);
    const move = moveIn(event);
    return move ? { ...move, ...remembered() } : [];
  });
  return { before, moves, end: required(events.find(SagaEnded.is), "saga's end").payload.end };
}
