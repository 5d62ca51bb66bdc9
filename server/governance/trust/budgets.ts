import { outsiders } from "@/server/agents/outside/outsiders";
import { isOutside } from "@/server/agents/outside/terms";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { budgetsOf } from "@/server/governance/policy/autonomy-limits";
import type { Budgets } from "@/server/governance/policy/autonomy-settings";
import type { Filer } from "@/server/governance/policy/scope";
import type { StateReader } from "@/server/mesh/projection";

/** What an outside agent was registered with. */
export function ownBudgetOf(agent: string, state: StateReader): Partial<Budgets> {
  return (isOutside(agent) && state.read(outsiders)[agent]?.budget) || {};
}

/** The lower of the policy's budgets and the agent's own. */
export function budgetsInForce(agent: Filer, state: StateReader): Budgets {
  const [byPolicy, own] = [budgetsOf(policiesInForce(state), agent), ownBudgetOf(agent.id, state)];
  const lower = (unit: keyof Budgets): number => Math.min(byPolicy[unit], own[unit] ?? Infinity);
  return { intents: lower("intents"), tokens: lower("tokens"), dollars: lower("dollars") };
}
