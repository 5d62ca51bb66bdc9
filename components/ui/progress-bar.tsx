import type { ReactNode } from "react";
import { cn } from "./cn";

/** `share` runs from 0 to 1. Without one, the bar shows only that work is under way. */
export function ProgressBar({ label, share }: { label: string; share?: number }): ReactNode {
  const percent = share === undefined ? undefined : Math.round(100 * Math.min(1, share));
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className={cn(
          "h-full rounded-full bg-accent-solid transition-[width] duration-500 ease-linear",
          percent === undefined && "opacity-30 motion-safe:animate-pulse",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
