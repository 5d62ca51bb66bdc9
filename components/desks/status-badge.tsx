import { Archive, CirclePause, Flag, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { DeskListing } from "./listing";

export function StatusBadge({ desk: { kind, status, archived, running } }: { desk: DeskListing }): ReactNode {
  if (archived) return <Badge icon={Archive}>Archived</Badge>;
  if (status === "finished") return <Badge icon={Flag}>Finished</Badge>;
  if (status === "halted")
    return (
      <Badge tone="negative" icon={OctagonX}>
        Halted
      </Badge>
    );
  if (!running) return <Badge icon={CirclePause}>Not running</Badge>;
  if (kind === "backtest") return <Badge tone="info">Running</Badge>;
  return status === "active" ? <Badge tone="positive">Active</Badge> : <Badge tone="warning">Reduce-only</Badge>;
}
