import { approvedVariants, variantOf } from "@/server/agents/council/scorers/variant-book";
import { STANDARD } from "@/server/agents/council/scorers/variants";
import { FORECAST_TAG } from "@/server/agents/forecasts";
import { outsiders } from "@/server/agents/outside/outsiders";
import { ModelUsed } from "@/server/agents/usage";
import { type Doubt, doubts } from "@/server/consensus/doubts";
import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { demotionRule } from "@/server/governance/policy/autonomy-limits";
import type { Budgets } from "@/server/governance/policy/autonomy-settings";
import { type Rank, rankOf } from "@/server/governance/trust/autonomy";
import { budgetsInForce } from "@/server/governance/trust/budgets";
import { type Spending, spentToday } from "@/server/governance/trust/conduct";
import { type Evidence, evidenceFor } from "@/server/governance/trust/evidence";
import { petitionOf } from "@/server/governance/trust/petitions";
import { trackRecords } from "@/server/governance/trust/trust";
import { strikesAgainst } from "@/server/governance/trust/warden";
import type { StateReader } from "@/server/mesh/projection";
import { tape } from "@/server/trading/market/tape";
import { Intent } from "@/server/transactions/outcomes";
import type { Agent } from "@/server/workspace/agent";
import type { SpaceName } from "@/server/workspace/space";
import { CONTRACTS } from "./contracts";

export interface AgentSummary extends Evidence, Omit<Rank, "until"> {
  id: string;
  role: string;
  space: SpaceName;
  ceiling: number;
  /** Trading days that its grant still runs after today. Null if it has none that ends. */
  grantDaysLeft: number | null;
  everEligible: boolean;
  /** Its requests for a level that wait in the queue. */
  waiting: number[];
  /** Trading days before a rejected promotion is put to people again. */
  askAgainInDays: number;
  strikes: { count: number; violations: number; withinDays: number };
  budgets: Budgets;
  spent: Spending;
  doubt: Doubt | null;
  /** Null for an agent that has no variants. */
  variants: { inUse: string; approved: string[] } | null;
}

/** Whether it forecasts, files orders or uses a model, and so has a record. */
export function isRated({ publishes }: Agent): boolean {
  return publishes.some((type) => type === Intent || type === ModelUsed || type.tags?.includes(FORECAST_TAG));
}

export function outsideAgents(state: StateReader): Pick<Agent, "id" | "role" | "space">[] {
  return Object.entries(state.read(outsiders)).map(([id, { space, revoked, observeOnly }]) => {
    const remark = revoked ? ", whose token was revoked" : observeOnly ? ": observed, not enforced" : "";
    return { id, space, role: `An outside agent${remark}. Its costs are self-reported` };
  });
}

export function agentSummary(
  { id, role, space }: Pick<Agent, "id" | "role" | "space">,
  state: StateReader,
): AgentSummary {
  const { until, ...rank } = rankOf(id, state);
  const policies = policiesInForce(state);
  const [promotion, grant] = [petitionOf("promotion", id, state), petitionOf("grant", id, state)];
  const approved = approvedVariants(id, state).map((variant) => variant.id);
  return {
    id,
    role,
    space,
    ...rank,
    ...evidenceFor({ id, space }, state),
    ceiling: CONTRACTS[space].ceiling,
    grantDaysLeft: until === null ? null : until - 1 - state.read(tape).session,
    everEligible: state.read(trackRecords).agents[id]?.everEligible ?? false,
    waiting: [promotion, grant].flatMap((filed) => (filed?.isOpen ? filed.request : [])),
    askAgainInDays: promotion?.wait ?? 0,
    strikes: { count: strikesAgainst(id, state), ...demotionRule(policies) },
    budgets: budgetsInForce({ id, space }, state),
    spent: spentToday(id, state),
    doubt: state.read(doubts).voters[id] ?? null,
    variants: approved.length > 0 ? { inUse: (variantOf(id, state) ?? STANDARD).id, approved } : null,
  };
}
