import { z } from "zod";
import { type Draft, defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { clamp, round } from "@/server/platform/numbers";
import { SagaEnded } from "./saga/events";

const lessonSchema = z.object({
  saga: z.int(),
  /** An agent's skill, or a workspace's playbook. */
  scope: z.enum(["agent", "workspace"]),
  owner: z.string(),
  key: z.string(),
  /** Lessons are changes, not values, so that retracting one leaves the others standing. */
  change: z.number(),
  reason: z.string(),
});

export type Lesson = z.infer<typeof lessonSchema>;

export const LessonLearned = defineEvent({
  name: "memory.learned",
  kind: "inference",
  domain: "memory",
  schema: lessonSchema,
});

export const LessonRetracted = defineEvent({
  name: "memory.retracted",
  kind: "inference",
  domain: "memory",
  schema: lessonSchema,
});

/** The global scope: values that people have set. Each such event replaces them all. */
export const GlobalsSet = defineEvent({
  name: "memory.globals-set",
  kind: "decision",
  domain: "memory",
  schema: z.object({ values: z.record(z.string(), z.number()) }),
});

export interface ProceduralMemory {
  global: Record<string, number>;
  /** The sum of the standing lessons, by `scope owner key`. */
  learned: Record<string, number>;
  /** Lessons that a rollback could still retract, by saga. */
  provisional: Record<number, Lesson[]>;
}

function slotOf({ scope, owner, key }: Pick<Lesson, "scope" | "owner" | "key">): string {
  return `${scope} ${owner} ${key}`;
}

export function isSameLesson(a: Lesson, b: Lesson): boolean {
  return a.saga === b.saga && slotOf(a) === slotOf(b);
}

function shift({ learned }: ProceduralMemory, lesson: Lesson, sign: 1 | -1): void {
  const sum = round((learned[slotOf(lesson)] ?? 0) + sign * lesson.change, 6);
  if (sum === 0) delete learned[slotOf(lesson)];
  else learned[slotOf(lesson)] = sum;
}

export const proceduralMemory = defineProjection<ProceduralMemory>(
  "procedural-memory",
  () => ({ global: {}, learned: {}, provisional: {} }),
  (on) => [
    on(GlobalsSet, (memory, { payload }) => {
      memory.global = payload.values;
    }),
    on(LessonLearned, (memory, { payload }) => {
      shift(memory, payload, 1);
      memory.provisional[payload.saga] = [...(memory.provisional[payload.saga] ?? []), payload];
    }),
    on(LessonRetracted, (memory, { payload }) => {
      shift(memory, payload, -1);
      // So that a later rollback cannot retract it a second time.
      for (const [saga, lessons] of Object.entries(memory.provisional))
        memory.provisional[Number(saga)] = lessons.filter((lesson) => !isSameLesson(lesson, payload));
    }),
    on(SagaEnded, ({ provisional }, { payload: { saga, parent, end } }) => {
      // A nested saga's lessons pass to its parent, whose rollback must still reach them.
      const standing = end === "compensated" ? [] : (provisional[saga] ?? []);
      if (parent !== null && standing.length > 0) provisional[parent] = [...(provisional[parent] ?? []), ...standing];
      delete provisional[saga];
    }),
  ],
);

export function retractLessons(saga: number, state: StateReader): Draft[] {
  return (state.read(proceduralMemory).provisional[saga] ?? []).map((lesson) => LessonRetracted.draft(lesson));
}

export interface Setting {
  key: string;
  initial: number;
  /** Bounds on what can be learned. */
  min: number;
  max: number;
}

export interface Recalled {
  value: number;
  scope: "global" | "workspace" | "agent" | "default";
}

/** The cascade: global overrides the workspace's playbook, which overrides the agent's skill. */
export function recall(state: StateReader, agent: { id: string; space: string }, setting: Setting): Recalled {
  return recallFrom(state.read(proceduralMemory), agent, setting);
}

export function recallFrom(
  { global, learned }: Pick<ProceduralMemory, "global" | "learned">,
  agent: { id: string; space: string },
  setting: Setting,
): Recalled {
  const { key, initial, min, max } = setting;
  const set = global[key];
  if (set !== undefined) return { value: set, scope: "global" };

  const playbook = learned[slotOf({ scope: "workspace", owner: agent.space, key })];
  const change = playbook ?? learned[slotOf({ scope: "agent", owner: agent.id, key })];
  if (change === undefined) return { value: initial, scope: "default" };
  return { value: round(clamp(initial + change, min, max), 6), scope: playbook === undefined ? "agent" : "workspace" };
}

/** The part of a change that keeps a learned value within its bounds. */
export function boundedChange(
  state: StateReader,
  slot: Pick<Lesson, "scope" | "owner">,
  { key, initial, min, max }: Setting,
  change: number,
): number {
  const current = initial + (state.read(proceduralMemory).learned[slotOf({ ...slot, key })] ?? 0);
  return round(clamp(current + change, min, max) - current, 6);
}
