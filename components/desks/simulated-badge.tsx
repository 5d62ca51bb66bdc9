"use client";

import { FlaskConical, History } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Tooltip } from "@/components/ui/tooltip";
import { useDesk } from "./desk-picker";
import { LiveBadge } from "./live-badge";

export function describeMarket(edge: number): string {
  return edge > 0 ? "Simulated, edge planted" : "Simulated, no edge";
}

export function MarketBadge({ seed, edge }: { seed: number; edge: number }): ReactNode {
  return (
    <Tooltip
      content={`Prices, reports and news are generated from seed ${seed}, with a planted edge of ${edge}. Results say nothing about real markets.`}
    >
      <Badge tone="accent" icon={FlaskConical} tabIndex={0}>
        {describeMarket(edge)}
      </Badge>
    </Tooltip>
  );
}

/** Says that a desk's market is simulated, or live, and that it is a backtest. Without `desk`, it is for the one in the address. */
export function SimulatedBadge({ desk: name }: { desk?: string }): ReactNode {
  const chosen = useDesk();
  const desk = chosen.desks.find((candidate) => candidate.name === (name ?? chosen.name));
  if (!desk) return null;
  const { kind, simulated, live } = desk;
  return (
    <>
      {kind === "backtest" && (
        <Tooltip content="A replay in which a stand-in answers for people. It is no evidence of profit.">
          <Badge icon={History} tabIndex={0}>
            Backtest
          </Badge>
        </Tooltip>
      )}
      {live && <LiveBadge feed={live} />}
      {simulated && <MarketBadge {...simulated} />}
    </>
  );
}
