import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatLabel } from "@/components/ui/format";
import type { Role } from "@/server/auth/roles";

export function RoleBadges({ held, pending = [] }: { held: Role[]; pending?: Role[] }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      {held.map((role) => (
        <Badge key={role}>{formatLabel(role)}</Badge>
      ))}
      {pending.map((role) => (
        <Badge key={role} tone="warning" icon={Clock}>
          {formatLabel(role)}, pending
        </Badge>
      ))}
      {held.length + pending.length === 0 && <span className="text-faint">No role</span>}
    </span>
  );
}
