import { z } from "zod";
import { intentFor, priced } from "@/server/agents/filing";
import {
  AgentRegistered,
  AgentRevoked,
  type enrolmentSchema,
  Forecasted,
  Noted,
  VotedAhead,
} from "@/server/agents/outside/events";
import { type Outsider, outsiders } from "@/server/agents/outside/outsiders";
import { ModelUsed } from "@/server/agents/usage";
import { LevelSet, rankOf, SHADOW } from "@/server/governance/trust/autonomy";
import { lastCloseAt } from "@/server/governance/trust/hindsight";
import { trackRecords } from "@/server/governance/trust/trust";
import { CLASSIFICATIONS } from "@/server/mesh/classification";
import type { Draft } from "@/server/mesh/event";
import type { Input } from "@/server/mesh/input";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";
import { termsSchema } from "@/server/trading/orders/terms";
import { symbolOnFeed } from "@/server/trading/symbols";

const parentSchema = z.object({
  seq: z.int(),
  hash: z.string(),
  decision: z.int().nullable(),
  subject: z.string().nullable(),
  classification: z.enum(CLASSIFICATIONS),
  hypothetical: z.boolean(),
});

const actSchema = z.discriminatedUnion("is", [
  z.object({ is: z.literal("note"), payload: Noted.schema }),
  z.object({ is: z.literal("forecast"), payload: Forecasted.schema }),
  z.object({ is: z.literal("vote"), payload: VotedAhead.schema }),
  z.object({ is: z.literal("usage"), payload: ModelUsed.schema }),
  termsSchema.partial({ limitPrice: true }).extend({ is: z.literal("intent"), key: z.string(), observe: z.boolean() }),
]);

export const outsideActSchema = z.object({
  agent: z.string(),
  act: actSchema,
  symbol: z.string().optional(),
  confidence: z.number().min(0).max(1).optional(),
  causedBy: z.array(parentSchema).optional(),
  /** On the wall clock, so that an act whose sender died cannot count when the desk next starts. */
  takeBy: z.number(),
});

export type OutsideAct = z.infer<typeof outsideActSchema>;

function inShadow(agent: string, version: string, reason: string): Draft {
  return LevelSet.draft({ agent, level: SHADOW, granted: false, cause: "version", version, reason });
}

/** The level is set in the same input, since an agent with none would stand at L0. */
export function registrationDrafts(enrolment: z.infer<typeof enrolmentSchema>): Draft[] {
  const { agent, version } = enrolment;
  return [
    AgentRegistered.draft(enrolment),
    { ...inShadow(agent, version, `Starts as version ${version}`), follows: true },
  ];
}

export function versionDrafts({ agent, version }: { agent: string; version: string }, state: StateReader): Draft[] {
  liveOutsider(agent, state);
  const before = rankOf(agent, state).version;
  return before === version ? [] : [inShadow(agent, version, `Version ${version} replaces ${before}`)];
}

/** In shadow, its orders that are not yet sent fail the gate's last check. */
export function revocationDrafts({ agent, by }: { agent: string; by: string }): Draft[] {
  const fall = { agent, level: SHADOW, granted: false, by: [by], reason: "Its token was revoked" };
  return [AgentRevoked.draft({ agent, by }), LevelSet.draft({ ...fall, cause: "demoted" }, { follows: true })];
}

function liveOutsider(agent: string, state: StateReader): Outsider {
  const outsider = state.read(outsiders)[agent];
  if (!outsider || outsider.revoked)
    throw new CountersignError("forbidden", `${agent} is not registered on this desk.`);
  return outsider;
}

/** Of those that one close would score, only the first counts. */
function assertFirstForecast(agent: string, symbol: string, state: StateReader): void {
  const stated = Object.entries(state.read(trackRecords).agents[agent]?.awaiting ?? {});
  if (stated.some(([madeAt, bySymbol]) => Number(madeAt) >= lastCloseAt(state) && Object.hasOwn(bySymbol, symbol)))
    throw new CountersignError("conflict", `You have forecast ${symbol} for this close already. The first stands.`);
}

function draftOf({ agent, act, symbol = "", confidence = 0 }: OutsideAct, state: StateReader): Draft {
  switch (act.is) {
    case "note":
      return Noted.draft(act.payload);
    case "vote":
      return VotedAhead.draft(act.payload);
    case "usage":
      return ModelUsed.draft({ ...act.payload, selfReported: true });
    case "forecast":
      assertFirstForecast(agent, symbol, state);
      return Forecasted.draft(act.payload);
    case "intent": {
      const terms = priced({ ...act, symbol }, state);
      const observed = act.observe || liveOutsider(agent, state).observeOnly || undefined;
      return intentFor({ ...terms, limitPrice: act.limitPrice ?? terms.limitPrice }, confidence, {
        key: act.key,
        observed,
      });
    }
  }
}

/** An outside agent's act as an input in its own name and space. Throws a `CountersignError` if it cannot count. */
export function outsideInput(command: OutsideAct, state: StateReader, now: number): Input {
  const { agent, act, confidence, causedBy, takeBy } = command;
  if (now > takeBy) throw new CountersignError("unavailable", "The desk took this in too late. Send it again.");
  const { space } = liveOutsider(agent, state);
  const symbol = command.symbol && symbolOnFeed(command.symbol, state);
  return {
    publisher: { id: agent, space },
    drafts: [{ ...draftOf({ ...command, symbol }, state), subject: symbol, confidence, causedBy }],
    opens: act.is === "intent" ? symbol : undefined,
    strict: true,
  };
}
