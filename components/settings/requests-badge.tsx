"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";

export function RequestsBadge(): ReactNode {
  const enabled = useCan("people.approve");
  const { data } = useQuery(useTRPC().people.waiting.queryOptions(undefined, { enabled, refetchInterval: 30_000 }));
  if (!enabled || !data) return null;
  return (
    <Badge tone="accent">
      {data}
      <span className="sr-only"> to countersign</span>
    </Badge>
  );
}
