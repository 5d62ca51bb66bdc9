import { Ban, Check, type LucideIcon, OctagonX, TrendingDown, Undo2, UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatLabel } from "@/components/ui/format";
import type { Tone } from "@/components/ui/tone";
import type { Verdict } from "@/server/governance/check";

const LOOKS: Record<Verdict, { tone: Tone; icon: LucideIcon }> = {
  allow: { tone: "positive", icon: Check },
  escalate: { tone: "warning", icon: UserCheck },
  revise: { tone: "info", icon: Undo2 },
  deny: { tone: "negative", icon: Ban },
  "reduce-only": { tone: "negative", icon: TrendingDown },
  halt: { tone: "negative", icon: OctagonX },
};

export function VerdictBadge({ verdict, approvers = 0 }: { verdict: Verdict; approvers?: number }): ReactNode {
  return (
    <Badge {...LOOKS[verdict]}>
      {formatLabel(verdict)}
      {approvers > 1 && ` to ${approvers}`}
    </Badge>
  );
}
