import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** Opens the decision that any event's id belongs to. A page has many of these, so none is prefetched. */
export function DecisionLink({
  id,
  className,
  children = id,
  ...props
}: ComponentProps<"a"> & { id: string }): ReactNode {
  return (
    <Link href={`/decisions/${id}`} prefetch={false} className={cn("link", className)} {...props}>
      {children}
    </Link>
  );
}
