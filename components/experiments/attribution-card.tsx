"use client";

import { useQuery } from "@tanstack/react-query";
import { Network } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { optionsOf, Select } from "@/components/ui/field";
import { formatCount, formatDate } from "@/components/ui/format";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { AttributionView } from "@/server/api/learning/views";
import { REGIME_LABELS, REGIMES, type Regime } from "@/server/trading/market/regime";
import { IntervalList } from "./interval-list";
import { SignalGraph } from "./signal-graph";

const NOT_YET = (
  <EmptyState
    icon={Network}
    title="Not enough evidence"
    description="It takes a council desk about six months of resolved setups."
  />
);

function Attribution({ view, regime }: { view: AttributionView; regime: Regime | null }): ReactNode {
  const setups = view.regimes.find((one) => one.regime === regime)?.setups ?? view.setups;
  const effects = view.signals.map(({ signal, overall, byRegime }) => ({
    signal,
    ...(regime ? byRegime[regime] : overall),
  }));
  return (
    <CardBody className="grid gap-x-8 gap-y-4 lg:grid-cols-2">
      <SignalGraph view={view} regime={regime} />
      <div className="grid min-w-0 content-start gap-3">
        <IntervalList effects={effects} />
        <p className="text-faint text-xs">
          On {formatCount(setups, "setup")} to {formatDate(view.time)}, traded or not. This is association: it does not
          show that a signal causes a return.
        </p>
      </div>
    </CardBody>
  );
}

export function AttributionCard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().experiments.attribution.queryOptions({ desk }, liveOn(desk)));
  const [regime, choose] = useQueryState("regime", parseAsStringLiteral(REGIMES));
  return (
    <Card aria-label="Attribution">
      <CardHeader
        title="Attribution"
        description="From signals, through the market's regime, to the return five days later."
      >
        <Select
          aria-label="Regime"
          value={regime ?? ""}
          onChange={({ target }) => choose((target.value as Regime) || null)}
        >
          <option value="">All regimes</option>
          {optionsOf(REGIMES, (one) => REGIME_LABELS[one])}
        </Select>
      </CardHeader>
      <Loaded query={query}>{(view) => (view ? <Attribution view={view} regime={regime} /> : NOT_YET)}</Loaded>
    </Card>
  );
}
