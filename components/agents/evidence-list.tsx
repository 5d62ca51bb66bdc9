import { CircleCheck, CircleDashed } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatCount, formatNumber, formatPercent, formatShare } from "@/components/ui/format";
import type { Evidence } from "@/server/governance/trust/evidence";
import { KPIS, type Kpi } from "@/server/governance/trust/kpis";
import { NOT_ENOUGH } from "./wording";

interface Hurdle {
  label: string;
  meaning: string;
  value: string;
  /** The threshold, and how far off it is. */
  distance: string;
  met: boolean;
  /** Where the value and the threshold lie along the bar, from 0 to 1. */
  at: number;
  bar: number;
}

function kpiHurdle({ name, value, sample, threshold, met }: Kpi): Hurdle {
  const { label, meaning, of } = KPIS[name];
  const needs = `${name === "budget" ? "At most" : "Needs"} ${formatShare(threshold)}`;
  const points = formatNumber(100 * Math.abs((value ?? 0) - threshold), { digits: 1 });
  const gap = value === null ? NOT_ENOUGH.toLowerCase() : `${points} points ${met ? "to spare" : "off"}`;
  return {
    label,
    met,
    at: value ?? 0,
    bar: threshold,
    meaning: `${meaning}, on ${formatCount(sample, of)}`,
    value: value === null ? "–" : formatPercent(value),
    distance: `${needs} · ${gap}`,
  };
}

function hurdlesOf({ kpis, streak, streakNeeded, evidence, evidenceNeeded }: Evidence): Hurdle[] {
  const passed = evidence >= evidenceNeeded;
  const held = streak >= streakNeeded;
  return [
    {
      label: "Skill test",
      met: passed,
      bar: 0.5,
      meaning: `The payoff of betting on it. Luck gets there at most 1 time in ${evidenceNeeded}`,
      value: evidence >= 1e6 ? "Over a million" : formatNumber(evidence, { digits: evidence < 100 ? 1 : 0 }),
      distance: `Needs ${evidenceNeeded} · ${passed ? "passed" : NOT_ENOUGH.toLowerCase()}`,
      // Evidence multiplies, so its bar is logarithmic.
      at: Math.log(Math.max(1, evidence)) / Math.log(evidenceNeeded) / 2,
    },
    ...kpis.map(kpiHurdle),
    {
      label: "Days in a row",
      met: held,
      at: streak / streakNeeded / 2,
      bar: 0.5,
      meaning: "Trading days on which all five KPIs were met",
      value: formatNumber(streak),
      distance: `Needs ${streakNeeded} · ${held ? "held" : `${streakNeeded - streak} to go`}`,
    },
  ];
}

/** Each thing that promotion asks for, and how far the agent is from it. */
export function EvidenceList({ evidence }: { evidence: Evidence }): ReactNode {
  return (
    <ul className="@container divide-y">
      {hurdlesOf(evidence).map(({ label, meaning, value, distance, met, at, bar }) => {
        const Icon = met ? CircleCheck : CircleDashed;
        return (
          <li
            key={label}
            className="grid @lg:grid-cols-[1fr_14rem] items-center gap-x-6 gap-y-1 py-2 first:pt-0 last:pb-0"
          >
            <div className="min-w-0">
              <p className="flex items-center gap-2 font-medium">
                <Icon
                  role="img"
                  aria-label={met ? "Met" : "Not met"}
                  className={cn("size-4", met ? "text-positive" : "text-faint")}
                />
                {label}
                <span className="ml-auto tabular-nums">{value}</span>
              </p>
              <p className="pl-6 text-faint text-xs">{meaning}</p>
            </div>
            <div className="@max-lg:pl-6">
              <div aria-hidden="true" className="relative my-1.5 h-1.5 rounded-full bg-line">
                <div
                  className={cn("h-full rounded-full", met ? "bg-positive" : "bg-chart-neutral")}
                  style={{ width: `${100 * Math.min(1, at)}%` }}
                />
                <div
                  className="absolute -top-1 h-3.5 w-0.5 rounded bg-ink"
                  style={{ left: `calc(${100 * bar}% - 1px)` }}
                />
              </div>
              <p className="text-muted text-xs tabular-nums">{distance}</p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
