"use client";

import type { ReactNode } from "react";
import { ErrorState } from "@/components/ui/states";

export function PageError({ error }: { error: { digest?: string } }): ReactNode {
  const message = error.digest ? `The server's log has the cause, under ${error.digest}.` : "The page met an error.";
  return <ErrorState message={message} onRetry={() => location.reload()} />;
}
