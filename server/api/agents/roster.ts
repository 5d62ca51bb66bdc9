import { and, desc, eq } from "drizzle-orm";
import type { Database } from "@/db/client";
import { agentDays } from "@/db/schema/autonomy";
import type { Person } from "@/server/auth/people";
import { WINDOW_DAYS } from "@/server/governance/trust/kpis";
import { clears } from "@/server/mesh/classification";
import type { AgentSummary } from "@/server/orchestrator/agent-summary";
import { type DeskRecord, deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";

export interface RosterEntry extends AgentSummary {
  /** In wall time. Null until it has answered something. */
  latencyMs: number | null;
}

export interface Roster {
  /** `trend` is its trust on each of its last scored days, oldest first. */
  agents: (RosterEntry & { trend: number[] })[];
  parked: string[];
}

/** Scores are read from internal events. */
export function deskToRate(db: Database, { clearance }: Person, name: string): Promise<DeskRecord> {
  if (!clears(clearance, "internal"))
    throw new CountersignError("forbidden", "To see agents' records you need internal clearance.");
  return deskNamed(db, name);
}

function entriesOf({ summary }: DeskRecord): RosterEntry[] {
  return summary?.agents.map((agent) => ({ ...agent, latencyMs: summary.latencyMs[agent.id] ?? null })) ?? [];
}

export function entryOf(desk: DeskRecord, id: string): RosterEntry {
  const agent = entriesOf(desk).find((entry) => entry.id === id);
  if (!agent) throw new CountersignError("not-found", `The desk ${desk.name} has no agent ${id} that holds a level.`);
  return agent;
}

async function trendOf(db: Database, desk: number, agent: string): Promise<number[]> {
  const days = await db
    .select({ trust: agentDays.trust })
    .from(agentDays)
    .where(and(eq(agentDays.desk, desk), eq(agentDays.agent, agent)))
    .orderBy(desc(agentDays.seq))
    .limit(WINDOW_DAYS);
  return days.map(({ trust }) => trust).reverse();
}

export async function roster(db: Database, person: Person, name: string): Promise<Roster> {
  const desk = await deskToRate(db, person, name);
  const agents = entriesOf(desk).map(async (agent) => ({ ...agent, trend: await trendOf(db, desk.id, agent.id) }));
  return { agents: await Promise.all(agents), parked: desk.summary?.parked ?? [] };
}
