import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { Time } from "@/components/ui/time";
import type { Sighting } from "@/server/orchestrator/explorer/tail";

export function SightingLink({ event: { id, subject, title, summary, time } }: { event: Sighting }): ReactNode {
  return (
    <span className="flex min-w-0 flex-1 gap-2">
      <DecisionLink id={id} className="truncate font-medium">
        {subject && `${subject}: `}
        {title}
      </DecisionLink>
      <span className="min-w-0 flex-1 truncate text-muted">{summary}</span>
      <Time value={time} show="date" className="shrink-0 text-faint" />
    </span>
  );
}
