import { z } from "zod";
import { Attested } from "@/server/agents/arena/events";
import { type Awaiting, awaitOutcome, FORECAST_TAG, forgetThrough } from "@/server/agents/forecasts";
import { Voted } from "@/server/consensus/events";
import { type DeskEvent, defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { REGIMES } from "@/server/trading/market/regime";
import { Intent } from "@/server/transactions/outcomes";
import { LevelSet } from "./autonomy";
import { addDay, freshCase, INITIAL_TRUST, newScore, pulledToward, type Score, scoredDaySchema } from "./scoring";

export const TrustUpdated = defineEvent({
  name: "trust.updated",
  kind: "inference",
  domain: "trust",
  classification: "internal",
  audit: "trust",
  schema: z.object({
    session: z.int(),
    /** The close whose forecasts were scored. */
    from: z.number(),
    /** The base rate that today's forecasts will be judged against. */
    baseRate: z.number(),
    /** The market's regime when the forecasts were made, and today. */
    regimeThen: z.enum(REGIMES),
    regime: z.enum(REGIMES),
    agents: z.record(
      z.string(),
      scoredDaySchema.extend({
        /** A decision in which it backed a trade while nearly certain, and was wrong. */
        overconfidentIn: z.int().optional(),
      }),
    ),
  }),
});

/** `backedIn` is the decision in which the agent endorsed or filed a trade on this forecast. */
type Stated = [forecast: number, baseRate: number, backedIn?: number];

interface TrackRecord extends Score {
  space: string;
  everEligible: boolean;
  /** One decision for each of the last scored days in a row on which it was overconfident. */
  overconfidentIn: number[];
  awaiting: Awaiting<Stated>;
}

interface TrackRecords {
  baseRate: number;
  agents: Record<string, TrackRecord>;
}

function newRecord(space: string, everEligible = false): TrackRecord {
  return { ...newScore(), space, everEligible, overconfidentIn: [], awaiting: {} };
}

function noteBacking({ agents }: TrackRecords, { source, time, subject, decision }: DeskEvent): void {
  const stated = agents[source]?.awaiting[time]?.[subject ?? ""];
  if (stated && decision !== null) stated[2] = decision;
}

export const trackRecords = defineProjection<TrackRecords>(
  "scores",
  () => ({ baseRate: 0.5, agents: {} }),
  (on) => [
    on<{ forecast?: number }>("*", ({ agents, baseRate }, event) => {
      if (!event.tags.includes(FORECAST_TAG) || event.payload.forecast === undefined) return;
      const record = agents[event.source] ?? newRecord(event.space);
      agents[event.source] = record;
      awaitOutcome(record.awaiting, event, [event.payload.forecast, baseRate]);
    }),
    on(Voted, (state, event) => {
      if (event.payload.choice === "endorse") noteBacking(state, event);
    }),
    on(Intent, noteBacking),
    on(Attested, ({ agents }, { payload }) => {
      for (const { strategy, score } of payload.backers) {
        const record = agents[strategy];
        if (record) record.trust = pulledToward(record.trust, score);
      }
    }),
    on(TrustUpdated, (state, { payload }) => {
      state.baseRate = payload.baseRate;
      for (const [id, record] of Object.entries(state.agents)) {
        forgetThrough(record.awaiting, payload.from);
        const day = payload.agents[id];
        if (day) addDay(record, payload.session, day);
        record.everEligible ||= record.eligible;
        record.overconfidentIn = day?.overconfidentIn ? [...record.overconfidentIn, day.overconfidentIn] : [];
      }
    }),
    on(LevelSet, ({ agents }, { payload: { agent, cause } }) => {
      const record = agents[agent];
      if (!record) return;
      if (cause === "version") agents[agent] = newRecord(record.space, record.everEligible);
      // Only a test that has been passed starts again. Otherwise each demotion would give luck another try.
      else if (cause === "promoted") Object.assign(record, freshCase());
      else if (cause === "demoted" || cause === "violations") Object.assign(record, { streak: 0, eligible: false });
    }),
  ],
);

export function trustOf(agent: string, state: StateReader): number {
  return state.read(trackRecords).agents[agent]?.trust ?? INITIAL_TRUST;
}
