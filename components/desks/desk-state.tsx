"use client";

import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { formatDate, formatNumber } from "@/components/ui/format";
import { ProgressBar } from "@/components/ui/progress-bar";
import { EmptyState } from "@/components/ui/states";
import type { Desk } from "./desk";

export function describePace(secondsPerDay: number): string {
  if (secondsPerDay === 86_400) return "A day every 24 h";
  return `A day every ${secondsPerDay < 60 ? `${formatNumber(secondsPerDay)} s` : `${formatNumber(secondsPerDay / 60)} min`}`;
}

export function describeClock({ clock, status, kind, running, filling, live }: Desk): string {
  if (status === "finished") return "Ended";
  if (!running || !clock) return "Stopped";
  if (live) return "On the wall clock";
  if (kind === "backtest" || filling !== null) return "At full speed";
  if (clock.held) return "Held by an approval";
  return clock.paused ? "Paused" : describePace(clock.secondsPerDay);
}

/** Shown while a new paper desk plays its first year. */
export function Filling({ desk: { filling, date } }: { desk: Desk }): ReactNode {
  if (filling === null) return null;
  const label = "Filling in a year of simulated history";
  return (
    <Card className="grid gap-2 p-4">
      <p className="flex flex-wrap items-baseline justify-between gap-x-4">
        <span className="font-medium">{label}</span>
        <span className="text-muted text-xs tabular-nums">
          {date ? `At ${formatDate(date)}` : "Generating the market…"}
        </span>
      </p>
      <ProgressBar label={label} share={date ? filling : undefined} />
      <p className="text-faint text-xs">A stand-in answers this year's escalations. After that, people do.</p>
    </Card>
  );
}

export function AccountWithheld(): ReactNode {
  return (
    <Card className="flex">
      <EmptyState
        icon={Lock}
        title="The account is withheld"
        description="Positions, orders and profit need confidential clearance. An admin can give it to you in Settings."
      />
    </Card>
  );
}
