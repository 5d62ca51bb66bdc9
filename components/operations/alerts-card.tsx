"use client";

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { Alert } from "@/server/observability/alerts/alerts";
import { REFRESH } from "./wording";

function AlertRow({ title, text, path, raisedAt, clearedAt }: Alert): ReactNode {
  return (
    <li className="flex flex-wrap items-start gap-x-3 gap-y-1 border-t px-4 py-2.5 first:border-0">
      <Badge tone={clearedAt ? "neutral" : "negative"}>{clearedAt ? "Cleared" : "In force"}</Badge>
      <p className="min-w-0 flex-1 basis-56 break-words">
        <Link href={path} className="link font-medium">
          {title}
        </Link>
        <span className="block text-muted">{text}</span>
      </p>
      <Time value={raisedAt} className="text-muted" />
    </li>
  );
}

export function AlertsCard({ firing }: { firing: Alert[] }): ReactNode {
  const { data: cleared = [] } = useQuery(useTRPC().operations.clearedAlerts.queryOptions(undefined, REFRESH));
  return (
    <Card>
      <CardHeader
        title="Alerts"
        description="Each is sent once to the webhook and by email, and once more when it clears."
      >
        {useCan("notices.manage") && (
          <Link href="/settings?tab=notices" className="link text-xs">
            Where they go
          </Link>
        )}
      </CardHeader>
      <ul aria-label="Alerts in force">
        {firing.map((alert) => (
          <AlertRow key={alert.id} {...alert} />
        ))}
        {firing.length === 0 && (
          <li className="flex flex-wrap gap-x-3 gap-y-1 px-4 py-3 text-muted">
            <Badge tone="positive">All clear</Badge>
            Watching heartbeats, HTTP errors, crashes, restarts, guardrails, runs and audit checks.
          </li>
        )}
      </ul>
      {cleared.length > 0 && (
        <details className="border-t">
          <summary className="cursor-pointer px-4 py-2.5 text-muted">Earlier alerts</summary>
          <ul>
            {cleared.map((alert) => (
              <AlertRow key={alert.id} {...alert} />
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}
