"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { useHealth } from "@/components/live/use-health";
import { ErrorState } from "@/components/ui/states";

/** In an outage it says so, and loads the page again when that is over. */
export function PageError({ error }: { error: { digest?: string } }): ReactNode {
  const health = useHealth();
  const outage = health.ok ? undefined : health.error;
  const hadOutage = useRef(false);
  useEffect(() => {
    if (outage) hadOutage.current = true;
    else if (hadOutage.current) location.reload();
  }, [outage]);

  const message = error.digest ? `The server's log has the cause, under ${error.digest}.` : "The page met an error.";
  return <ErrorState message={outage ?? message} onRetry={() => location.reload()} />;
}
