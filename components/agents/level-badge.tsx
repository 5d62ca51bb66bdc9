import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Tooltip } from "@/components/ui/tooltip";
import type { RosterEntry } from "@/server/api/agents/roster";
import { levelName, POWERS } from "@/server/governance/trust/level-names";

/** The level that counts: the lower of the agent's own and its space's ceiling. */
export function LevelBadge({ agent }: { agent: RosterEntry }): ReactNode {
  const level = Math.min(agent.level, agent.ceiling);
  return (
    <span className="inline-flex items-center gap-2">
      <Tooltip content={`It may ${POWERS[level]}.`}>
        <Badge tone={level > 0 ? "accent" : "neutral"} tabIndex={0}>
          {levelName(level)}
        </Badge>
      </Tooltip>
      {agent.granted && <span className="font-normal text-faint text-xs tracking-normal">granted, not earned</span>}
    </span>
  );
}
