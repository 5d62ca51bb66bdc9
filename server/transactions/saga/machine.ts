import type { Draft } from "@/server/mesh/event";
import { messageOf, required } from "@/server/platform/errors";
import type { Json } from "@/server/platform/json";
import { IncidentRaised } from "@/server/transactions/incidents";
import { retractLessons } from "@/server/transactions/memory";
import { ApprovalRequest } from "@/server/transactions/outcomes";
import type { Context } from "@/server/workspace/agent";
import { type SagaDefinition, type Step, type StepContext, startSaga } from "./definition";
import { type SagaEnd, SagaEnded, SagaStepped, type StepState } from "./events";
import type { RunningSaga } from "./state";

/**
 * The moves of one saga. Each returns what to publish and ends in one saga event, which prompts the next move.
 * So a saga is wholly in the log, and carries on from there after a crash.
 */
export class SagaMachine {
  private readonly context: StepContext<unknown>;
  private readonly index: number;

  constructor(
    private readonly definition: SagaDefinition,
    private readonly saga: RunningSaga,
    context: Context,
  ) {
    this.context = { ...context, saga: saga.id, data: saga.data, reason: saga.failure?.reason ?? "" };
    this.index = definition.steps.findIndex(({ name }) => name === saga.step);
  }

  /** What follows from the saga's own last event. */
  advance(): Draft[] {
    switch (this.saga.state) {
      case null:
      case "completed":
      case "partial":
        return this.begin(this.index + 1);
      case "waiting":
        return this.poll();
      case "failed":
        return this.compensate(this.index);
      case "compensated":
        return this.compensate(this.index - 1);
      default:
        return [];
    }
  }

  poll(): Draft[] {
    const step = this.definition.steps[this.index];
    if (!step?.progress || (this.saga.state !== "waiting" && this.saga.state !== "recovering")) return [];
    return this.orIncident(step, () => {
      const progress = required(step.progress?.(this.context), "progress");
      if (progress.is === "waiting") return [];
      if (progress.is === "done") return [this.stepped(step, "completed")];
      if (progress.is === "failed") return [this.stepped(step, "failed", progress.reason)];
      return this.recover(step, progress.reason);
    });
  }

  childEnded(end: SagaEnd, reason = ""): Draft[] {
    // Nobody knows what the child left behind, so the parent undoes nothing on top of it.
    if (end === "incident") return this.end("incident", reason);
    return [this.stepped(this.step(), end === "compensated" ? "failed" : end, reason || undefined)];
  }

  reversalAnswered(by: string, confirmed: boolean, reason: string): Draft[] {
    const step = this.step();
    const { compensation } = step;
    if (this.saga.state !== "confirming" || compensation.kind !== "confirmed" || compensation.confirmer !== by)
      return [];
    if (!confirmed) return this.incident(step, `${by} refused the reversal: ${reason}`);
    return this.orIncident(step, () => [...compensation.undo(this.context), this.stepped(step, "compensated")]);
  }

  escalationAnswered(accepted: boolean): Draft[] {
    if (this.saga.state !== "escalated") return [];
    const step = this.step();
    if (!accepted) return [this.stepped(step, "compensated", "A person chose to roll back")];
    return this.hasFailed(step) ? [this.stepped(step, "completed", "A person accepted it")] : this.end("partial");
  }

  /** A reversal that its confirmer failed to answer would otherwise wait for ever. */
  confirmerSilent(): Draft[] {
    return this.saga.state === "confirming" ? this.incident(this.step(), "The reversal was not confirmed") : [];
  }

  private begin(index: number): Draft[] {
    const step = this.definition.steps[index];
    if (!step) return this.end(this.saga.partial ? "partial" : "completed");
    if (step.saga) return [this.stepped(step, "waiting"), startSaga(step.saga.name, this.saga.data, this.saga.id)];
    try {
      return [...(step.run?.(this.context) ?? []), this.stepped(step, step.progress ? "waiting" : "completed")];
    } catch (error) {
      return [this.stepped(step, "failed", messageOf(error))];
    }
  }

  private recover(step: Step<unknown>, reason: string): Draft[] {
    const { compensation } = step;
    if (compensation.kind !== "forward") return this.incident(step, reason);
    const overdue = this.saga.recoveries + 1 === compensation.patience;
    return [
      ...compensation.recover(this.context),
      ...(overdue
        ? [IncidentRaised.draft({ title: "A saga is still recovering", detail: this.describe(step, reason) })]
        : []),
      this.stepped(step, "recovering", reason),
    ];
  }

  private compensate(index: number): Draft[] {
    const { context } = this;
    const step = this.definition.steps[index];
    if (!step) return [...retractLessons(this.saga.id, context.state), ...this.end("compensated")];

    const { compensation } = step;
    const tookEffect = !this.hasFailed(step);
    return this.orIncident(step, () => {
      if (compensation.kind === "escalate") return this.escalate(step, compensation.brief(context));
      if (compensation.kind === "partial" && compensation.stands(context)) {
        const rest = compensation.undoRest(context);
        return [...rest, ...(tookEffect ? this.end("partial") : [this.stepped(step, "partial", context.reason)])];
      }
      if (compensation.kind === "inverse" && tookEffect) {
        return [...compensation.undo(context), this.stepped(step, "compensated")];
      }
      if (compensation.kind === "confirmed" && tookEffect) {
        const { confirmer } = compensation;
        return [SagaStepped.draft({ saga: this.saga.id, step: step.name, state: "confirming", confirmer })];
      }
      return this.compensate(index - 1);
    });
  }

  private escalate(step: Step<unknown>, brief: Json): Draft[] {
    const { id: saga, name } = this.saga;
    const { reason } = this.context;
    return [
      this.stepped(step, "escalated", reason),
      ApprovalRequest.draft({
        topic: "saga",
        agent: "saga",
        title: reason,
        approvers: 1,
        detail: { saga, name, step: step.name, reason, brief },
      }),
    ];
  }

  private orIncident(step: Step<unknown>, move: () => Draft[]): Draft[] {
    try {
      return move();
    } catch (error) {
      return this.incident(step, messageOf(error));
    }
  }

  private incident(step: Step<unknown>, cause: string): Draft[] {
    const detail = this.describe(step, cause);
    return [
      IncidentRaised.draft({ title: "A saga could not be compensated", detail }),
      ...this.end("incident", detail),
    ];
  }

  private end(end: SagaEnd, reason = this.context.reason): Draft[] {
    const { id: saga, name, parent } = this.saga;
    const ended = SagaEnded.draft({ saga, name, parent, end, reason: reason || undefined });
    return [ended, ...(this.definition.ended?.({ ...this.context, reason }, end) ?? [])];
  }

  private stepped(step: Step<unknown>, state: StepState, reason?: string): Draft {
    return SagaStepped.draft({ saga: this.saga.id, step: step.name, state, reason });
  }

  private describe(step: Step<unknown>, cause: string): string {
    return `Saga ${this.saga.id} (${this.saga.name}), step ${step.name}: ${cause}`;
  }

  private hasFailed(step: Step<unknown>): boolean {
    return this.saga.failure?.step === step.name;
  }

  private step(): Step<unknown> {
    return required(this.definition.steps[this.index], `step ${this.saga.step}`);
  }
}
