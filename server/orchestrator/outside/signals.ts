import { outsiders } from "@/server/agents/outside/outsiders";
import type { OutsideSignal } from "@/server/agents/outside-signal";
import { controlOver, describeControl } from "@/server/governance/controls/controls";
import { levelOf } from "@/server/governance/trust/autonomy";
import type { StateReader } from "@/server/mesh/projection";
import { CountersignError } from "@/server/platform/errors";

const TRADES_ALONE_AT = 2;

/** The desk's own agent files a signal's order, so its sender must not get past a level or a halt that way. */
export function assertMaySignal(sender: string, { symbol, side }: OutsideSignal, state: StateReader): void {
  if (!Object.hasOwn(state.read(outsiders), sender)) return;
  const control = controlOver({ agent: sender, symbol, side: side ?? "buy" }, state);
  if (control) throw new CountersignError("forbidden", describeControl(control));
  if (side && levelOf(sender, state) < TRADES_ALONE_AT)
    throw new CountersignError("forbidden", "A signal to buy or sell needs L2, as trading alone does.");
}
