import { z } from "zod";
import { type Awaiting, awaitOutcome, FORECAST_TAG, forgetThrough } from "@/server/agents/forecasts";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { newSkillTest, passes, type SkillTest, settleBet } from "./skill-test";

export const INITIAL_TRUST = 0.5;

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
    agents: z.record(
      z.string(),
      z.object({
        trust: z.number(),
        forecasts: z.int(),
        brier: z.number(),
        baseBrier: z.number(),
        advantage: z.number(),
      }),
    ),
  }),
});

export interface TrackRecord {
  trust: number;
  /** Forecasts scored so far, and the sums of their Brier scores and of the base rate's. */
  scored: number;
  brierSum: number;
  baseBrierSum: number;
  test: SkillTest;
  everEligible: boolean;
  awaiting: Awaiting<[forecast: number, baseRate: number]>;
}

function newRecord(): TrackRecord {
  return {
    trust: INITIAL_TRUST,
    scored: 0,
    brierSum: 0,
    baseBrierSum: 0,
    test: newSkillTest(),
    everEligible: false,
    awaiting: {},
  };
}

export const trackRecords = defineProjection<{ baseRate: number; agents: Record<string, TrackRecord> }>(
  "track-records",
  () => ({ baseRate: 0.5, agents: {} }),
  (on) => [
    on<{ forecast?: number }>("*", ({ agents, baseRate }, event) => {
      if (!event.tags.includes(FORECAST_TAG) || event.payload.forecast === undefined) return;
      const record = agents[event.source] ?? newRecord();
      agents[event.source] = record;
      awaitOutcome(record.awaiting, event, [event.payload.forecast, baseRate]);
    }),
    on(TrustUpdated, (state, { payload }) => {
      state.baseRate = payload.baseRate;
      for (const [id, record] of Object.entries(state.agents)) {
        forgetThrough(record.awaiting, payload.from);
        const day = payload.agents[id];
        if (!day) continue;
        record.trust = day.trust;
        record.scored += day.forecasts;
        record.brierSum += day.brier * day.forecasts;
        record.baseBrierSum += day.baseBrier * day.forecasts;
        record.test = settleBet(record.test, payload.session, day.advantage);
        record.everEligible ||= passes(record.test, 0.05);
      }
    }),
  ],
);

export function trustOf(agent: string, state: StateReader): number {
  return state.read(trackRecords).agents[agent]?.trust ?? INITIAL_TRUST;
}
