import { chain, type DeskEvent, type Draft, type EventType, type PayloadOf } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import { messageOf } from "@/server/platform/errors";
import { DecisionClosed } from "@/server/transactions/decisions";
import { type Agent, type Context, on, onAll, type Subscription, slowly } from "@/server/workspace/agent";
import { PatternEnded, type PatternRun, PatternStarted, runningPatterns, StepEnded, StepsBegun } from "./events";
import type { Member, Pattern, Progress, ReadyStep, Step, StepResult } from "./pattern";
import { withinTime } from "./timed";

interface Composition<Trigger, In> {
  name: string;
  /** Starts the runs, says which steps are due, and closes the decision of a run that fails. */
  conductor: Member;
  trigger: EventType<Trigger>;
  /** What a run starts with, which is recorded. Undefined starts none. */
  input(trigger: DeskEvent<Trigger>, context: Context): In | undefined;
  pattern: Pattern<In, unknown>;
}

type Begun = DeskEvent<PayloadOf<typeof StepsBegun>>;

/** Turns a pattern into ordinary agents. Step names must be unique within a desk. */
export function composition<Trigger, In>(spec: Composition<Trigger, In>): Agent[] {
  const { name, conductor, trigger, input, pattern } = spec;

  const progressOf = ({ input: given, outcomes, start }: PatternRun): Progress<unknown> =>
    pattern.progress(given as In, { outcomes, attempt: "", timeLeftMs: Infinity, after: [start] });

  function advance(id: number, state: StateReader): Draft[] {
    const run = state.read(runningPatterns)[id];
    if (run?.pattern !== name) return [];
    const progress = progressOf(run);
    if ("waiting" in progress) {
      const due = progress.waiting.filter(({ key }) => !run.begun.includes(key));
      const causedBy = [...new Set(due.flatMap(({ after }) => after))];
      return due.length > 0 ? [StepsBegun.draft({ run: id, steps: due.map(({ key }) => key) }, { causedBy })] : [];
    }
    const error = "error" in progress ? progress.error : undefined;
    const ended = PatternEnded.draft({ run: id, pattern: name, error }, { causedBy: progress.last });
    return error === undefined
      ? [ended]
      : chain(ended, DecisionClosed.draft({ result: "agent-failed", reason: error }));
  }

  function readyFor(step: Step, { payload }: Begun, state: StateReader): ReadyStep | undefined {
    const run = state.read(runningPatterns)[payload.run];
    const progress = run && progressOf(run);
    const key = keyIn(payload.steps, step);
    return progress && "waiting" in progress ? progress.waiting.find((ready) => ready.key === key) : undefined;
  }

  function subscriptionFor(step: Step): Subscription {
    const where = ({ payload }: Begun): boolean => keyIn(payload.steps, step) !== undefined;
    if ("run" in step) {
      const handle = (begun: Begun, context: Context): Draft[] => {
        const ready = readyFor(step, begun, context.state);
        if (!ready) return [];
        try {
          return report(begun, ready, step.run(ready.input as never, context));
        } catch (error) {
          return report(begun, ready, { error: messageOf(error) });
        }
      };
      return on(StepsBegun, handle, { where });
    }
    const send = async ({ event }: { event: Begun }, { state }: Context, stopping: AbortSignal): Promise<Draft[]> => {
      const ready = readyFor(step, event, state);
      if (!ready) return [];
      const call = { decision: event.decision ?? event.seq, key: `${event.seq}/${ready.key}` };
      const ask = (signal: AbortSignal): Promise<StepResult<unknown>> =>
        step.ask(ready.input as never, { ...call, signal });
      return report(event, ready, await withinTime(ready.timeLeftMs, stopping, ask));
    };
    return slowly(StepsBegun, send, { where });
  }

  const agents = new Map<string, Agent>();
  function enlist(member: Member, publishes: Agent["publishes"], subscriptions: Subscription[]): void {
    const agent = agents.get(member.id) ?? { publishes: [], subscriptions: [], ...member };
    agents.set(member.id, {
      ...agent,
      publishes: [...new Set([...agent.publishes, ...publishes])],
      subscriptions: [...agent.subscriptions, ...subscriptions],
    });
  }

  enlist(
    conductor,
    [PatternStarted, StepsBegun, PatternEnded, DecisionClosed],
    [
      on(trigger, (event, context) => {
        const given = input(event, context);
        return given === undefined ? undefined : PatternStarted.draft({ pattern: name, input: given });
      }),
      on(PatternStarted, ({ seq }, { state }) => advance(seq, state)),
      onAll(StepEnded, (events, { state }) =>
        [...new Set(events.map(({ payload }) => payload.run))].flatMap((run) => advance(run, state)),
      ),
    ],
  );
  for (const step of pattern.steps) enlist(step.agent, [StepEnded, ...(step.publishes ?? [])], [subscriptionFor(step)]);
  return [...agents.values()];
}

function keyIn(keys: readonly string[], { name }: Step): string | undefined {
  return keys.find((key) => key === name || key.startsWith(`${name}#`));
}

/** The step's own event follows the last that it published, so what comes next descends from that one too. */
function report(begun: Begun, { key }: ReadyStep, result: StepResult<unknown> & { tookMs?: number }): Draft[] {
  const { publish = [], ...outcome } = result;
  // It must stay in the run's decision, so it follows nothing that branched off.
  const options = { follows: !publish.some(({ branches }) => branches), subject: begun.subject ?? undefined };
  return [...publish, StepEnded.draft({ run: begun.payload.run, step: key, ...outcome }, options)];
}
