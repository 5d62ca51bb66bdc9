"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { CountBadge } from "@/components/ui/badge";

export function ReviewBadge(): ReactNode {
  const enabled = useCan("policy.publish");
  const waiting = useQuery(useTRPC().policies.inReview.queryOptions(undefined, { enabled, refetchInterval: 30_000 }));
  return enabled && <CountBadge count={waiting.data} what="to review" />;
}
