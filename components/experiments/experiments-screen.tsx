"use client";

import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { DeskPicker, useDesk } from "@/components/desks/desk-picker";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { AttributionCard } from "./attribution-card";
import { ClosedTradesCard } from "./closed-trades-card";
import { ExperimentsCard } from "./experiments-card";

export function ExperimentsScreen(): ReactNode {
  const { name } = useDesk();
  return (
    <>
      <PageHeader title="Experiments" description="Which signals predict, and would another variant do better?">
        <SimulatedBadge />
        <DeskPicker />
      </PageHeader>
      {name ? (
        <>
          <AttributionCard desk={name} />
          <ExperimentsCard desk={name} />
          <ClosedTradesCard desk={name} />
        </>
      ) : (
        <EmptyState icon={FlaskConical} title="No desks yet" description="A desk learns once it has started." />
      )}
    </>
  );
}
