"use client";

import { WifiOff } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { useLive } from "./live";

export function LiveStatus(): ReactNode {
  const { connected, down } = useLive();
  return (
    <span aria-live="polite" data-testid="live-status" className="flex items-center gap-1.5 px-1 text-faint text-xs">
      {down ? (
        <Badge tone="warning" icon={WifiOff} className="h-6 px-2">
          <span>
            Not live<span className="max-lg:hidden">: figures may be old. Reconnecting…</span>
          </span>
        </Badge>
      ) : (
        <>
          <span className={cn("size-1.5 rounded-full", connected ? "bg-positive" : "bg-line-strong")} />
          {connected ? "Live" : "Connecting"}
        </>
      )}
    </span>
  );
}
