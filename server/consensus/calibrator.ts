import { isDeepStrictEqual } from "node:util";
import type { Draft, EventType } from "@/server/mesh/event";
import { defineProjection, type Projection, type StateReader } from "@/server/mesh/projection";
import { round } from "@/server/platform/numbers";
import { type Agent, on } from "@/server/workspace/agent";
import { Challenged, type Doubt, DoubtsChanged, doubts } from "./doubts";
import { Resolved } from "./events";

const WINDOW_DAYS = 60;
const MIN_DAYS = 40;
/** A doubted voter must climb this far past the threshold, so that one good day does not clear it. */
const MARGIN_TO_CLEAR = 0.01;
/** Dissent on a subject is high when this many of its last five views carried it. */
const HIGH_DISSENT = 3;
const VIEWS_KEPT = 5;

type Result = readonly [hits: number, forecasts: number];

/** One day's scores. A regime is any name for the conditions in which a forecast was made. */
interface Marks {
  regimeThen: string;
  regime: string;
  voters: Record<string, Result>;
}

interface CalibratorPorts<Scores, View> {
  scores: EventType<Scores>;
  marksIn(scores: Scores): Marks;
  /** The event that says whether there was dissent on its subject. */
  view: EventType<View>;
  threshold(state: StateReader): number;
}

interface Trailing {
  voters: Record<string, { overall: Result[]; byRegime: Record<string, Result[]> }>;
  dissent: Record<string, boolean[]>;
}

function accuracyOf(days: readonly Result[] = []): number | null {
  if (days.length < MIN_DAYS) return null;
  return days.reduce((sum, [hits]) => sum + hits, 0) / days.reduce((sum, [, forecasts]) => sum + forecasts, 0);
}

function reconsider(trailing: Trailing, regime: string, threshold: number, state: StateReader): Draft | undefined {
  const before = state.read(doubts);
  const voters: Record<string, Doubt> = {};
  for (const [voter, { overall, byRegime }] of Object.entries(trailing.voters)) {
    const bar = threshold + (before.voters[voter] ? MARGIN_TO_CLEAR : 0);
    const low = [
      { regime: null, accuracy: accuracyOf(overall) ?? Infinity },
      { regime, accuracy: accuracyOf(byRegime[regime]) ?? Infinity },
    ].find(({ accuracy }) => accuracy < bar);
    if (low) voters[voter] = before.voters[voter] ?? { ...low, accuracy: round(low.accuracy), threshold };
  }
  const divided = Object.entries(trailing.dissent).filter(([, views]) => views.filter(Boolean).length >= HIGH_DISSENT);
  const parked = Object.keys(voters).length > 0 ? divided.map(([subject]) => subject).sort() : [];
  const now = { voters, parked };
  return isDeepStrictEqual(now, before) ? undefined : DoubtsChanged.draft(now);
}

export function calibrator<Scores, View extends { dissent: boolean }>(
  ports: CalibratorPorts<Scores, View>,
): { agent: Agent; projections: Projection<unknown>[] } {
  const trailing = defineProjection<Trailing>(
    "trailing-accuracy",
    () => ({ voters: {}, dissent: {} }),
    (on) => [
      on(ports.scores, ({ voters }, { payload }) => {
        const { regimeThen, voters: marks } = ports.marksIn(payload);
        for (const [voter, result] of Object.entries(marks)) {
          const { overall = [], byRegime = {} } = voters[voter] ?? {};
          const add = (days: Result[] = []): Result[] => [...days.slice(1 - WINDOW_DAYS), result];
          voters[voter] = { overall: add(overall), byRegime: { ...byRegime, [regimeThen]: add(byRegime[regimeThen]) } };
        }
      }),
      on(ports.view, ({ dissent }, { subject, payload }) => {
        if (subject !== null) dissent[subject] = [...(dissent[subject] ?? []).slice(1 - VIEWS_KEPT), payload.dissent];
      }),
    ],
  );

  const agent: Agent = {
    id: "calibrator",
    role: "Challenges a consensus that rests on a scorer whose accuracy has fallen, and parks what is also disputed",
    space: "risk",
    clearance: "restricted",
    publishes: [DoubtsChanged, Challenged],
    subscriptions: [
      on(ports.scores, ({ payload }, { state }) =>
        reconsider(state.read(trailing), ports.marksIn(payload).regime, ports.threshold(state), state),
      ),
      on(Resolved, ({ payload: { result, ballots } }, { state }) => {
        const winning = result === "outvoted" ? "challenge" : "endorse";
        const doubted = Object.entries(state.read(doubts).voters).filter(([voter]) =>
          ballots.some((ballot) => ballot.voter === voter && ballot.choice === winning && ballot.weight > 0),
        );
        if (result === "no-quorum" || doubted.length === 0) return undefined;
        return Challenged.draft({ voters: Object.fromEntries(doubted) });
      }),
    ],
  };
  return { agent, projections: [trailing, doubts] };
}
