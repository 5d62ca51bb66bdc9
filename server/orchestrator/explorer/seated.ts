import type { Database } from "@/db/client";
import { Forecasted, Noted, VotedAhead } from "@/server/agents/outside/events";
import type { Scope } from "@/server/agents/outside/terms";
import { ModelUsed } from "@/server/agents/usage";
import type { EventSpec } from "@/server/mesh/event";
import { blueprintOf, NO_MARKET } from "@/server/orchestrator/desks/blueprint-of";
import { withTeam } from "@/server/orchestrator/outside/team";
import { loadTeamAgents } from "@/server/orchestrator/outside/team-file";
import { listAgents, type Registered } from "@/server/orchestrator/outside/tokens";
import type { DeskRecord } from "@/server/orchestrator/registry";
import type { Blueprint } from "@/server/orchestrator/runtime";
import { Intent } from "@/server/transactions/outcomes";
import type { Agent } from "@/server/workspace/agent";

const PUBLISHED_WITH: Partial<Record<Scope, EventSpec[]>> = {
  publish: [Noted, ModelUsed],
  forecast: [Forecasted],
  vote: [VotedAhead],
  trade: [Intent],
};

function outsider({ agent: id, space, clearance, scopes }: Registered): Agent {
  const publishes = scopes.flatMap((scope) => PUBLISHED_WITH[scope] ?? []);
  return { id, space, clearance, publishes, subscriptions: [], role: "An outside agent, which acts through the API" };
}

/** A desk's blueprint with all who have joined it: the team's own agents, and outside ones with a live token. */
export async function seatedAt(db: Database, { name, config }: DeskRecord): Promise<Blueprint> {
  const blueprint = withTeam(blueprintOf(config), await loadTeamAgents(), name, NO_MARKET);
  const holders = (await listAgents(db)).filter(({ desk, revokedAt }) => desk === name && revokedAt === null);
  return { ...blueprint, agents: [...blueprint.agents, ...holders.map(outsider)] };
}
