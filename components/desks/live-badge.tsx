import { Banknote, Radio } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { brokerTitle, type LiveSetup } from "@/server/trading/connectors/services";

export function LiveBadge({ feed }: { feed: LiveSetup }): ReactNode {
  const isReal = feed.account === "real";
  return (
    <Badge tone={isReal ? "warning" : "info"} icon={isReal ? Banknote : Radio}>
      Live · {brokerTitle(feed)}
    </Badge>
  );
}
