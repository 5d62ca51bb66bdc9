import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatMoney, formatPercent } from "@/components/ui/format";

type GainProps = ({ dollars: string | number; digits?: number } | { share: number }) & { className?: string };

/** A gain or a loss. Its sign says which, and its colour repeats that. */
export function Gain(props: GainProps): ReactNode {
  const text =
    "dollars" in props
      ? formatMoney(props.dollars, { signed: true, digits: props.digits })
      : formatPercent(props.share, { signed: true });
  const color = text.startsWith("+") ? "text-positive" : text.startsWith("−") ? "text-negative" : "text-muted";
  return <span className={cn("tabular-nums", color, props.className)}>{text}</span>;
}
