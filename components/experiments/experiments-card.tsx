"use client";

import { useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { EmptyState, Loaded } from "@/components/ui/states";
import { ExperimentItem } from "./experiment-item";
import { StartDialog } from "./start-dialog";

const NONE = (
  <EmptyState
    icon={FlaskConical}
    title="No experiments yet"
    description="A council desk can try variants of a scorer."
  />
);

export function ExperimentsCard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().experiments.list.queryOptions({ desk }, liveOn(desk)));
  const mayStart = useCan("desk.manage") && query.data?.isOpen;
  return (
    <Card aria-label="Variants in shadow">
      <CardHeader
        title="Variants in shadow"
        description="They forecast on the same inputs and trade nothing. A winner goes to people."
      >
        {mayStart && <StartDialog desk={desk} />}
      </CardHeader>
      <Loaded query={query}>
        {({ experiments, isOpen }) =>
          experiments.length === 0
            ? NONE
            : experiments.map((one) => <ExperimentItem key={one.seq} desk={desk} experiment={one} isOpen={isOpen} />)
        }
      </Loaded>
    </Card>
  );
}
