import type { Draft } from "@/server/mesh/event";
import type { StateReader } from "@/server/mesh/projection";
import type { Agent } from "@/server/workspace/agent";
import { type LevelChange, LevelSet, type Rank, rankOf } from "./autonomy";

type Why = Pick<LevelChange, "agent" | "cause" | "reason" | "by" | "selfApproved" | "note">;

/** A grant stands for as long as it gives more than has been earned. */
function setRank({ level, earned, until }: Pick<Rank, "level" | "earned" | "until">, why: Why): Draft {
  if (level <= earned) return LevelSet.draft({ ...why, level: earned, granted: false });
  return LevelSet.draft({ ...why, level, granted: true, earned, until: until ?? undefined });
}

export function promotion(rank: Rank, to: number, why: Why): Draft {
  return setRank({ ...rank, earned: to }, why);
}

export function grant(rank: Rank, level: number, until: number, why: Why): Draft {
  return setRank({ ...rank, level, until }, why);
}

export function endOfGrant(rank: Rank, why: Why): Draft {
  return setRank({ ...rank, level: rank.earned }, why);
}

/** One level down, granted or earned, and not below `floor`. */
export function demotion(rank: Rank, floor: number, why: Why): Draft {
  const level = rank.level > floor ? rank.level - 1 : rank.level;
  return setRank({ ...rank, level, earned: Math.min(level, rank.earned) }, why);
}

/** A level belongs to one version. An agent that comes back as another loses its level, its grant and its record. */
export function versionChanges(agents: readonly Pick<Agent, "id" | "version">[], state: StateReader): Draft[] {
  return agents.flatMap(({ id: agent, version }) => {
    const rank = rankOf(agent, state);
    if (version === undefined || version === rank.version) return [];
    const reason =
      rank.version === null ? `Starts as version ${version}` : `Version ${version} replaces ${rank.version}`;
    const level = Math.min(0, rank.earned);
    return LevelSet.draft({ agent, level, granted: false, cause: "version", version, reason });
  });
}
