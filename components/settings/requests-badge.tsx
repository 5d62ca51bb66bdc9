"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { CountBadge } from "@/components/ui/badge";

export function RequestsBadge(): ReactNode {
  const enabled = useCan("people.approve");
  const { data } = useQuery(useTRPC().people.waiting.queryOptions(undefined, { enabled, refetchInterval: 30_000 }));
  return enabled && <CountBadge count={data} what="to countersign" />;
}
