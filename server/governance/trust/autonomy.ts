import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";

/** Below L0: it forecasts and is scored, with no weight. */
export const SHADOW = -1;

export const LevelSet = defineEvent({
  name: "autonomy.level-set",
  kind: "decision",
  domain: "autonomy",
  audit: "autonomy",
  schema: z.object({
    agent: z.string(),
    level: z.int().min(SHADOW).max(3),
    /** Given by people or with the desk, not earned. */
    granted: z.boolean(),
    reason: z.string(),
  }),
});

export const levels = defineProjection<Record<string, { level: number; granted: boolean }>>(
  "levels",
  () => ({}),
  (on) => [
    on(LevelSet, (state, { payload: { agent, level, granted } }) => {
      state[agent] = { level, granted };
    }),
  ],
);

export function levelOf(agent: string, state: StateReader): number {
  return state.read(levels)[agent]?.level ?? 0;
}

export function levelName(level: number): string {
  return level === SHADOW ? "Shadow" : `L${level}`;
}
