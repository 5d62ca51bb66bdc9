import type { ReactNode } from "react";
import { cn } from "./cn";

export function Avatar({ name, className }: { name: string; className?: string }): ReactNode {
  const initials = name.split(/\s+/, 2).map(([letter]) => letter);
  return (
    <span
      aria-hidden
      className={cn(
        "grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft font-semibold text-[10px] text-accent uppercase",
        className,
      )}
    >
      {initials.join("")}
    </span>
  );
}
