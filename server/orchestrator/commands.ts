import { z } from "zod";
import { VariantAdopted } from "@/server/agents/council/scorers/variant-book";
import { AgentRegistered, AgentRevoked, enrolmentSchema } from "@/server/agents/outside/events";
import { outsideSignalSchema } from "@/server/agents/outside-signal";
import { answerDraft } from "@/server/governance/approvals/answer";
import { Quarantined, quarantineSchema } from "@/server/governance/approvals/quarantine";
import { answerSchema, DeadlinePassed, PersonAnswered } from "@/server/governance/approvals/requests";
import {
  ControlImposed,
  ControlLifted,
  controlSchema,
  controls,
  liftDraft,
} from "@/server/governance/controls/controls";
import { ModeSet, modeSchema } from "@/server/governance/gates/mode";
import { loadPolicyDrafts, PolicyLoaded, policySetSchema } from "@/server/governance/gates/policy-in-force";
import { grantRequestDraft, grantRequestSchema, restraintDraft, restraintSchema } from "@/server/governance/trust/acts";
import { FlagCleared, LevelSet } from "@/server/governance/trust/autonomy";
import { type Draft, defineEvent } from "@/server/mesh/event";
import { Resent } from "@/server/mesh/events";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { experimentActSchema, experimentDrafts } from "@/server/observability/experiments/commands";
import { ExperimentMoved, ExperimentStarted } from "@/server/observability/experiments/events";
import type { ErrorCode } from "@/server/platform/errors";
import { GlobalsSet, LessonRetracted } from "@/server/transactions/memory";
import { ApprovalRequest } from "@/server/transactions/outcomes";
import type { Agent } from "@/server/workspace/agent";
import { CONTRACTS } from "./contracts";
import { outsideActSchema, registrationDrafts, revocationDrafts, versionDrafts } from "./outside/acts";

export const clockSchema = z.object({ paused: z.boolean(), secondsPerDay: z.number().min(0.1).max(86_400) });

export const DeskCreated = defineEvent({
  name: "desk.created",
  kind: "action",
  domain: "desk",
  audit: "desk",
  schema: z.json(),
});

export const ClockSet = defineEvent({
  name: "desk.clock-set",
  kind: "action",
  domain: "desk",
  audit: "human",
  schema: clockSchema.extend({ by: z.string() }),
});

const ClockStepped = defineEvent({
  name: "desk.clock-stepped",
  kind: "action",
  domain: "desk",
  audit: "human",
  schema: z.object({ by: z.string() }),
});

export const clockControl = defineProjection<z.infer<typeof clockSchema>>(
  "clock-control",
  () => ({ paused: false, secondsPerDay: 30 }),
  (on) => [
    on(ClockSet, (clock, { payload: { paused, secondsPerDay } }) => {
      Object.assign(clock, { paused, secondsPerDay });
    }),
  ],
);

/** What people, the host and timers say reaches a desk in this agent's name. */
export const people: Agent = {
  id: "people",
  role: "Brings in people's answers, halts, policies and settings",
  space: "risk",
  clearance: "restricted",
  ratePerMinute: Infinity,
  publishes: [
    DeskCreated,
    ClockSet,
    ClockStepped,
    ModeSet,
    LevelSet,
    PolicyLoaded,
    GlobalsSet,
    FlagCleared,
    ApprovalRequest,
    ExperimentStarted,
    ExperimentMoved,
    VariantAdopted,
    AgentRegistered,
    AgentRevoked,
    PersonAnswered,
    DeadlinePassed,
    ControlImposed,
    ControlLifted,
    Resent,
    Quarantined,
    LessonRetracted,
  ],
  subscriptions: [],
};

export const commandSchema = z.discriminatedUnion("do", [
  /** `takeBy` is on the wall clock, so that an answer whose sender died cannot count when the desk next starts. */
  answerSchema.extend({ do: z.literal("answer"), takeBy: z.number().optional() }),
  controlSchema.extend({ do: z.literal("impose"), id: z.string() }),
  z.object({ do: z.literal("lift"), id: z.string(), by: z.array(z.string()) }),
  policySetSchema.extend({ do: z.literal("load-policy") }),
  z.object({ do: z.literal("set-mode"), mode: modeSchema, by: z.string() }),
  z.object({ do: z.literal("set-level"), agent: z.string(), level: z.int(), granted: z.boolean(), reason: z.string() }),
  restraintSchema.extend({ do: z.literal("restrain") }),
  grantRequestSchema.extend({ do: z.literal("ask-grant") }),
  z.object({ do: z.literal("experiment"), order: experimentActSchema, by: z.string() }),
  clockSchema.partial().extend({ do: z.literal("set-clock"), by: z.string() }),
  z.object({ do: z.literal("step"), by: z.string() }),
  z.object({ do: z.literal("run"), by: z.string(), signal: outsideSignalSchema.optional() }),
  /** `entries` are where the event's descendants enter each decision that they reach. */
  quarantineSchema.extend({ do: z.literal("quarantine"), entries: z.array(z.int()) }),
  enrolmentSchema.extend({ do: z.literal("register-agent") }),
  z.object({ do: z.literal("set-version"), agent: z.string(), version: z.string() }),
  z.object({ do: z.literal("revoke-agent"), agent: z.string(), by: z.string() }),
  outsideActSchema.extend({ do: z.literal("outside") }),
  z.object({ do: z.literal("resend"), letter: z.int(), by: z.string() }),
]);

export type Command = z.infer<typeof commandSchema>;

/** The events that it led to, or why it was refused. */
export type CommandResult = { ok: true; first: number; last: number } | { ok: false; code: ErrorCode; message: string };

/** Throws a `CountersignError` for a command that cannot count. */
export function draftsFor(
  command: Exclude<Command, { do: "run" | "resend" | "quarantine" | "outside" }>,
  state: StateReader,
): Draft[] {
  const { active } = state.read(controls);
  switch (command.do) {
    case "answer":
      return [answerDraft(command, state)];
    case "impose":
      return active.some(({ id }) => id === command.id) ? [] : [ControlImposed.draft(command)];
    case "lift":
      return active.filter(({ id }) => id === command.id).map((control) => liftDraft(control, command.by));
    case "load-policy":
      return loadPolicyDrafts(command);
    case "set-mode":
      return [ModeSet.draft(command)];
    case "set-level":
      return [LevelSet.draft(command)];
    case "restrain":
      return [restraintDraft(command, state)];
    case "ask-grant":
      return [grantRequestDraft(command, CONTRACTS, state)];
    case "experiment":
      return experimentDrafts(command.order, command.by, state);
    case "register-agent":
      return registrationDrafts(command);
    case "set-version":
      return versionDrafts(command, state);
    case "revoke-agent":
      return revocationDrafts(command);
    case "set-clock":
      return [ClockSet.draft({ ...state.read(clockControl), ...command })];
    case "step":
      return [ClockStepped.draft(command)];
  }
}
