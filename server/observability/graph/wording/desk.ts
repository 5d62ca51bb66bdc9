import { z } from "zod";
import { DeadLettered, Dropped, Resent } from "@/server/mesh/events";
import { resultLabel } from "@/server/observability/graph/labels";
import { formatLabel } from "@/server/platform/figures";
import { DecisionClosed } from "@/server/transactions/decisions";
import { IncidentRaised } from "@/server/transactions/incidents";
import { GlobalsSet, LessonLearned, LessonRetracted } from "@/server/transactions/memory";
import { CrossingRefused } from "@/server/workspace/space";
import { count, signed, type Wording, wording } from "./wording";

const DROPS = { rate: "its rate limit", depth: "the limit on depth", budget: "its budget of events" };

// The orchestrator declares these, and this layer may not import it.
const byPerson = z.object({ by: z.string() });
const DeskCreated = { name: "desk.created", schema: z.unknown() };
const ClockSet = {
  name: "desk.clock-set",
  schema: byPerson.extend({ paused: z.boolean(), secondsPerDay: z.number() }),
};
const ClockStepped = { name: "desk.clock-stepped", schema: byPerson };

export const DESK: Wording[] = [
  wording(DecisionClosed, "desk", ({ result, reason }) => {
    const { label, tone, meaning } = resultLabel(result);
    return { title: label, summary: reason ?? meaning, tone };
  }),
  wording(LessonLearned, "execution", ({ key, change, reason }) => ({
    title: "Lesson learned",
    summary: `${reason}: ${key} ${signed(change)}`,
  })),
  wording(LessonRetracted, "execution", ({ key, change }) => ({
    title: "Lesson retracted",
    summary: `Undoes ${key} ${signed(change)}`,
  })),
  wording(GlobalsSet, "desk", ({ values }) => ({
    title: "Settings applied",
    summary: count(Object.keys(values).length, "global setting"),
  })),
  wording(IncidentRaised, "desk", ({ title, detail }) => ({ title, summary: detail, tone: "negative" })),
  wording(DeadLettered, "desk", ({ agent, attempts }) => ({
    title: `${formatLabel(agent)} failed`,
    summary: attempts.at(-1)?.error,
    tone: "negative",
  })),
  wording(Resent, "desk", ({ by }, _, nameOf) => ({ title: "Sent again", summary: `By ${nameOf(by)}`, tone: "info" })),
  wording(Dropped, "desk", ({ agent, type, reason }) => ({
    title: `${formatLabel(agent)} was cut off`,
    summary: `${type} passed ${DROPS[reason]}`,
    tone: "negative",
  })),
  wording(CrossingRefused, "desk", ({ agent, from, to }) => ({
    title: "Crossing refused",
    summary: `From ${from} to ${to}, for ${agent}`,
    tone: "warning",
  })),
  wording(DeskCreated, "desk", () => ({ title: "Desk created" })),
  wording(ClockSet, "desk", ({ paused, secondsPerDay, by }, _, nameOf) => ({
    title: paused ? "Clock paused" : `Clock at ${secondsPerDay} s a day`,
    summary: `By ${nameOf(by)}`,
  })),
  wording(ClockStepped, "desk", ({ by }, _, nameOf) => ({ title: "Clock stepped", summary: `By ${nameOf(by)}` })),
];
