"use client";

import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { useNow } from "@/components/ui/use-now";

const HURRY_SECONDS = 120;

/** How far the server's clock, which sets the deadlines, is ahead of this browser's. */
export function skewOf({ data, dataUpdatedAt }: { data?: { now: number }; dataUpdatedAt: number }): number {
  return data ? data.now - dataUpdatedAt : 0;
}

export function TimeLeft({ until, skewMs }: { until: number; skewMs: number }): ReactNode {
  const now = useNow() ?? Date.now();
  const seconds = Math.max(0, Math.floor((until - now - skewMs) / 1000));
  return (
    <span
      role="timer"
      suppressHydrationWarning
      className={cn("tabular-nums", seconds < HURRY_SECONDS && "text-warning")}
    >
      {`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`}
    </span>
  );
}
