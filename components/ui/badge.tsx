import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { TONES, type Tone } from "./tone";

interface BadgeProps extends ComponentProps<"span"> {
  tone?: Tone;
  /** Replaces the tone's own icon. */
  icon?: LucideIcon;
}

export function Badge({ tone = "neutral", icon, className, children, ...props }: BadgeProps): ReactNode {
  const Icon = icon ?? TONES[tone].icon;
  return (
    <span
      className={cn(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 align-top font-medium text-xs",
        TONES[tone].colors,
        className,
      )}
      {...props}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}

/** A state's label, in its tone. */
export function StateBadge({ label, tone }: { label: string; tone: Tone }): ReactNode {
  return <Badge tone={tone}>{label}</Badge>;
}

/** How many things wait for a person, if any do. A screen reader also says `what`. */
export function CountBadge({ count, what }: { count: number | undefined; what: string }): ReactNode {
  if (!count) return null;
  return (
    <Badge tone="accent">
      {count}
      <span className="sr-only"> {what}</span>
    </Badge>
  );
}
