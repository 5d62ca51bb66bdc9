"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { cn } from "@/components/ui/cn";
import { formatLabel, formatMoney } from "@/components/ui/format";
import type { Listed } from "@/server/api/approvals/lists";

export const ROWS = "divide-y overflow-y-auto lg:max-h-[calc(100dvh-17rem)]";

interface RequestRowProps {
  request: Listed;
  current: boolean;
  onPick(): void;
  /** A box to tick, before the title. */
  tick?: ReactNode;
  /** Shown to the right of the title. */
  status: ReactNode;
  /** A further line. */
  children?: ReactNode;
}

export function RequestRow({ request, current, onPick, tick, status, children }: RequestRowProps): ReactNode {
  const { title, desk, topic, worstCaseCost } = request;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <li ref={row} className={cn("flex", current ? "lg:bg-accent-soft" : "hover:bg-subtle/50")}>
      {tick}
      <button
        type="button"
        aria-current={current}
        onClick={onPick}
        className="grid min-w-0 flex-1 grid-cols-1 px-3 py-2 text-left -outline-offset-2"
      >
        <span className="flex items-center justify-between gap-2">
          <span className="truncate font-medium">{title}</span>
          <span className="shrink-0 text-muted text-xs">{status}</span>
        </span>
        <span className="truncate text-muted text-xs leading-5">
          {worstCaseCost ? formatMoney(worstCaseCost.replace("-", ""), { digits: 0 }) : formatLabel(topic)} on {desk}
        </span>
        {children && <span className="truncate text-muted text-xs">{children}</span>}
      </button>
    </li>
  );
}
