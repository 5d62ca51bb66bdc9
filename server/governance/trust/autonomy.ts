import { z } from "zod";
import { defineEvent, type PayloadOf } from "@/server/mesh/event";
import { defineProjection, type StateReader } from "@/server/mesh/projection";
import { SHADOW, TOP_LEVEL } from "./level-names";

export { levelName, SHADOW } from "./level-names";

export const levelSchema = z.int().min(SHADOW).max(TOP_LEVEL);

const CAUSES = ["promoted", "granted", "expired", "revoked", "demoted", "violations", "version"] as const;

export const LevelSet = defineEvent({
  name: "autonomy.level-set",
  kind: "decision",
  domain: "autonomy",
  audit: "autonomy",
  urgent: true,
  schema: z.object({
    agent: z.string(),
    level: levelSchema,
    /** Given by people or with the desk, not earned. */
    granted: z.boolean(),
    reason: z.string(),
    cause: z.enum(CAUSES).optional(),
    /** Under a grant: the level to fall back to, where that changes too. */
    earned: levelSchema.optional(),
    /** The trading day, by the desk's count, at whose open the grant ends. */
    until: z.int().optional(),
    version: z.string().optional(),
    by: z.array(z.string()).optional(),
    selfApproved: z.boolean().optional(),
    /** Sealed with the key of the first person in `by`. */
    note: z.string().optional(),
  }),
});

export type LevelChange = PayloadOf<typeof LevelSet>;

/** A person has looked into the violations for which an agent was flagged. */
export const FlagCleared = defineEvent({
  name: "autonomy.flag-cleared",
  kind: "decision",
  domain: "autonomy",
  audit: "human",
  schema: z.object({ agent: z.string(), by: z.string(), note: z.string().optional() }),
});

export interface Rank {
  level: number;
  granted: boolean;
  earned: number;
  /** Null without a grant, and for one that lasts as long as its desk. */
  until: number | null;
  version: string | null;
  flagged: boolean;
}

const NEWCOMER: Rank = { level: 0, granted: false, earned: 0, until: null, version: null, flagged: false };

export const levels = defineProjection<Record<string, Rank>>(
  "ranks",
  () => ({}),
  (on) => [
    on(LevelSet, (ranks, { payload: { agent, level, granted, earned, until = null, version, cause } }) => {
      const before = ranks[agent] ?? NEWCOMER;
      ranks[agent] = {
        level,
        granted,
        until,
        earned: granted ? Math.min(level, earned ?? before.earned) : level,
        version: version ?? before.version,
        flagged: before.flagged || cause === "violations",
      };
    }),
    on(FlagCleared, (ranks, { payload }) => {
      const rank = ranks[payload.agent];
      if (rank) rank.flagged = false;
    }),
  ],
);

export function rankOf(agent: string, state: StateReader): Rank {
  return state.read(levels)[agent] ?? NEWCOMER;
}

export function levelOf(agent: string, state: StateReader): number {
  return rankOf(agent, state).level;
}

/** A voter's authority where all are equal: none in shadow. */
export function franchiseOf(agent: string, state: StateReader): number {
  return levelOf(agent, state) === SHADOW ? 0 : 1;
}
