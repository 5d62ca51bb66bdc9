import { policiesInForce } from "@/server/governance/gates/policy-in-force";
import { budgetsOf } from "@/server/governance/policy/autonomy-limits";
import { billedToday, spentToday } from "@/server/governance/trust/conduct";
import type { StateReader } from "@/server/mesh/projection";
import { tape } from "@/server/trading/market/tape";
import type { Surroundings } from "./template";

/** A new paper desk first plays a past year, so that its screens are not empty. That is not worth a model's fees. */
export function isBackFill({ standIn }: Surroundings["config"], state: StateReader): boolean {
  return state.read(tape).date <= (standIn?.until ?? "");
}

/** Why this agent may not ask a model again today, or null if it may. */
export function overBudget(
  { id, space }: { id: string; space: string },
  { standIn }: Surroundings["config"],
  state: StateReader,
): string | null {
  const budgets = budgetsOf(policiesInForce(state), { id, space });
  // A paper desk can play thousands of trading days in one real day, and the bill comes by the real one.
  const isBacktest = standIn?.until === null;
  const days = [spentToday(id, state), ...(isBacktest ? [] : [billedToday(id, state)])];
  const unit = (["dollars", "tokens"] as const).find((name) =>
    days.some((spent) => Number(spent[name]) >= budgets[name]),
  );
  return unit ? `${id} has used today's budget of ${budgets[unit]} ${unit}` : null;
}

/** Whether an agent for which a model is optional has been given one, and may ask it now. */
export function asksModel(
  agent: { id: string; space: string },
  { model, config }: Surroundings,
  state: StateReader,
): boolean {
  return (
    model?.councillors.includes(agent.id) === true && !isBackFill(config, state) && !overBudget(agent, config, state)
  );
}
