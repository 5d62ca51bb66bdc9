import { chain, type DeskEvent, type Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { required } from "@/server/platform/errors";
import { IncidentRaised } from "@/server/transactions/incidents";
import { LessonRetracted } from "@/server/transactions/memory";
import { ApprovalRequest, RequestClosed } from "@/server/transactions/outcomes";
import { type Agent, type Context, on, onAll } from "@/server/workspace/agent";
import type { SagaDefinition } from "./definition";
import { ReversalAnswered, SagaEnded, SagaStarted, SagaStepped } from "./events";
import { SagaMachine } from "./machine";
import { type RunningSaga, runningSagas } from "./state";

function withNested(definition: SagaDefinition): SagaDefinition[] {
  return [definition, ...definition.steps.flatMap(({ saga }) => (saga ? withNested(saga) : []))];
}

function sagasOf(decision: number | null, state: StateReader): RunningSaga[] {
  return Object.values(state.read(runningSagas)).filter(({ last }) => last.decision === decision);
}

/** Runs the declared sagas. It holds no state of its own. */
export function coordinator(declared: readonly SagaDefinition[]): Agent {
  const definitions = declared.flatMap(withNested);

  function move(
    id: number | null,
    cause: DeskEvent,
    context: Context,
    make: (machine: SagaMachine) => Draft[],
  ): Draft[] {
    const saga = context.state.read(runningSagas)[id ?? 0];
    if (!saga) return [];
    const definition = required(
      definitions.find(({ name }) => name === saga.name),
      `saga named ${saga.name}`,
    );
    const [first, ...rest] = make(new SagaMachine(definition, saga, context));
    const causedBy = saga.last.seq === cause.seq ? [cause] : [saga.last, cause];
    return first ? chain({ ...first, causedBy }, ...rest) : [];
  }

  function moveAll(cause: DeskEvent, context: Context, make: (machine: SagaMachine) => Draft[]): Draft[] {
    return sagasOf(cause.decision, context.state).flatMap(({ id }) => move(id, cause, context, make));
  }

  function advance(id: number, event: DeskEvent, context: Context): Draft[] {
    // A wake-up in the same round may already have moved the saga past this event.
    const isLatest = context.state.read(runningSagas)[id]?.last.seq === event.seq;
    return isLatest ? move(id, event, context, (machine) => machine.advance()) : [];
  }

  return {
    id: "saga",
    role: "Takes each saga through its steps, and back through their compensations when one fails",
    space: "execution",
    clearance: "restricted",
    ratePerMinute: Infinity,
    publishes: [
      SagaStarted,
      SagaStepped,
      SagaEnded,
      LessonRetracted,
      IncidentRaised,
      ApprovalRequest,
      ...definitions.flatMap(({ publishes }) => publishes),
    ],
    subscriptions: [
      on(SagaStarted, (event, context) => advance(event.seq, event, context)),
      on(SagaStepped, (event, context) => advance(event.payload.saga, event, context)),
      on(SagaEnded, (event, context) => {
        const { parent, end, reason } = event.payload;
        return move(parent, event, context, (machine) => machine.childEnded(end, reason));
      }),
      on(ReversalAnswered, (event, context) => {
        const { saga, confirmed, reason } = event.payload;
        return move(saga, event, context, (machine) => machine.reversalAnswered(event.source, confirmed, reason));
      }),
      on(
        RequestClosed,
        (event, context) =>
          moveAll(event, context, (machine) => machine.escalationAnswered(event.payload.state === "approved")),
        { where: ({ payload }) => payload.topic === "saga" },
      ),
      ...[...new Set(definitions.flatMap(({ wakesOn = [] }) => wakesOn))].map((type) =>
        onAll(type, ([event], context) => moveAll(event, context, (machine) => machine.poll())),
      ),
    ],
    whenQuiet: (events, context) =>
      events
        .filter(SagaStepped.is)
        .filter(({ payload }) => payload.state === "confirming")
        .flatMap((event) => move(event.payload.saga, event, context, (machine) => machine.confirmerSilent())),
  };
}
