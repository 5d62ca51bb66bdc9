"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { CountBadge } from "@/components/ui/badge";

export function useWaitingCount(): number {
  return useQuery(useTRPC().approvals.count.queryOptions(undefined, { meta: { live: true } })).data?.waiting ?? 0;
}

export function WaitingBadge(): ReactNode {
  return <CountBadge count={useWaitingCount()} what="waiting" />;
}
