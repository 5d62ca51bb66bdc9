import { formatCount, formatNumber, formatPercent } from "@/components/ui/format";
import type { Tone } from "@/components/ui/tone";
import type { Variant } from "@/server/agents/council/scorers/variants";
import type { Transition } from "@/server/api/agents/profile";
import type { RosterEntry } from "@/server/api/agents/roster";
import type { Doubt } from "@/server/consensus/doubts";
import { levelName } from "@/server/governance/trust/level-names";
import { REGIME_LABELS, type Regime } from "@/server/trading/market/regime";

export const NOT_ENOUGH = "Not enough evidence";

export function agentPath(desk: string, agent: string): string {
  return `/agents/${encodeURIComponent(agent)}?desk=${desk}`;
}

export function formatTrust(trust: number): string {
  return formatNumber(trust, { digits: 3 });
}

export function doubtWords({ accuracy, threshold, regime }: Doubt): string {
  const where = regime ? ` when the market is ${REGIME_LABELS[regime as Regime].toLowerCase()}` : "";
  return `Its accuracy${where} fell to ${formatPercent(accuracy)}, under the threshold of ${formatPercent(threshold)}.`;
}

/** Where an agent stands on its way to the next level. */
export function outlookOf(agent: RosterEntry): { label: string; tone: Tone } {
  if (agent.flagged) return { label: "Flagged for review", tone: "negative" };
  if (agent.waiting.length > 0) return { label: "Awaits approval", tone: "accent" };
  if (agent.doubt) return { label: "Challenged", tone: "warning" };
  if (agent.earned >= agent.ceiling) return { label: "At its ceiling", tone: "positive" };
  if (agent.askAgainInDays > 0)
    return { label: `Asks again in ${formatCount(agent.askAgainInDays, "day")}`, tone: "neutral" };
  const short = agent.kpis.filter(({ met, value }) => !met && value !== null).length;
  if (agent.evidence < agent.evidenceNeeded) return { label: NOT_ENOUGH, tone: "neutral" };
  if (short > 0) return { label: `Short on ${formatCount(short, "KPI")}`, tone: "neutral" };
  return { label: `Day ${Math.min(agent.streak, agent.streakNeeded)} of ${agent.streakNeeded}`, tone: "info" };
}

const TRANSITIONS: Record<Transition["cause"], [words: string, tone: Tone]> = {
  promoted: ["Promoted to", "positive"],
  granted: ["Granted", "info"],
  expired: ["Grant ended, back to", "neutral"],
  revoked: ["Grant revoked, back to", "warning"],
  demoted: ["Demoted to", "negative"],
  violations: ["Demoted to", "negative"],
  version: ["New version at", "neutral"],
};

export function transitionWords({ cause, from, level, granted }: Transition): { label: string; tone: Tone } {
  const [words, tone] = TRANSITIONS[cause];
  if (cause === "promoted" && granted) return { label: "Promoted, under its grant", tone };
  if (cause === "violations" && level === from) return { label: `Flagged at ${levelName(level)}`, tone };
  return { label: `${words} ${levelName(level)}`, tone };
}

export function parametersOf({ id: _, weights, ...rest }: Variant): string {
  const parameters = Object.entries({ ...rest, ...weights }).map(([name, value]) => `${name} ${value}`);
  return parameters.join(", ") || "the standard parameters";
}
