import type { DeskEvent } from "@/server/mesh/event";
import { DeadLettered, Resent } from "@/server/mesh/events";
import { CountersignError } from "@/server/platform/errors";
import { DecisionClosed, decisionOf } from "@/server/transactions/decisions";
import { people } from "./commands";
import type { Runtime, Turn } from "./runtime";
import type { DeskStore } from "./store";

function unresent(history: readonly DeskEvent[]): { seq: number; agent: string }[] {
  const resent = history.filter(Resent.is).map(({ payload }) => payload.letter);
  return history
    .filter(DeadLettered.is)
    .filter(({ seq }) => !resent.includes(seq))
    .map(({ seq, payload }) => ({ seq, agent: payload.agent }));
}

/** Reads what a dead letter needs, and returns the step that delivers it again under its original signal's time. */
export async function prepareResend(seq: number, by: string, store: DeskStore, runtime: Runtime): Promise<() => Turn> {
  const [letter] = await store.events([seq]);
  if (!letter || !DeadLettered.is(letter)) throw new CountersignError("not-found", "There is no such dead letter.");
  const route = runtime.workspace.find(letter.payload.agent, letter.payload.subscription);
  const [first, ...rest] = await store.events(letter.causedBy);
  if (!route || !first)
    throw new CountersignError("not-found", `The desk no longer has the agent ${letter.payload.agent}.`);

  const history = letter.decision === null ? [] : await store.decision(letter.decision);
  const result = decisionOf(letter, runtime.state) ? undefined : history.findLast(DecisionClosed.is)?.payload.result;
  if (result && result !== "agent-failed")
    throw new CountersignError("conflict", `Its decision has since ended as ${result}.`);

  const stillFailed = unresent(history)
    .filter((other) => other.seq !== seq)
    .map(({ agent }) => agent);
  const draft = Resent.draft({ letter: seq, by, firstSentAt: (history[0] ?? first).time, stillFailed });
  return () =>
    runtime.take(
      { publisher: people, drafts: [draft], causedBy: [letter], strict: true },
      { route, events: [first, ...rest] },
    );
}
