import type { ReactNode } from "react";
import { Skeleton } from "@/components/ui/skeleton";

export default function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="grid gap-3">
      <Skeleton className="h-7 w-48" />
      <Skeleton className="w-80 max-w-full" />
      <Skeleton className="mt-3 h-72" />
    </div>
  );
}
