"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { liveOn } from "@/components/live/live-on";
import { useTRPC } from "@/components/trpc/client";
import { Card } from "@/components/ui/card";
import { Figure } from "@/components/ui/facts";
import { Loaded } from "@/components/ui/states";
import type { LayerId } from "@/server/orchestrator/explorer/names";
import { SightingLink } from "./sighting";
import { useFigures } from "./use-figures";

export function LiveCard({ desk, layer }: { desk: string; layer: LayerId }): ReactNode {
  const latest = useQuery(useTRPC().explorer.latestOfLayer.queryOptions({ desk, layer }, liveOn(desk)));
  return (
    <Card aria-label="On this desk" className="overflow-hidden">
      <Loaded query={useFigures()}>
        {(figures) => (
          <>
            <dl className="grid gap-px bg-line sm:grid-cols-3">
              {figures[layer].map(({ label, value, note }) => (
                <Figure key={label} label={label} note={value === null ? "Above your clearance" : note}>
                  {value ?? "Withheld"}
                </Figure>
              ))}
            </dl>
            <p className="flex flex-wrap gap-x-3 border-t bg-canvas px-4 py-2">
              <span className="text-muted max-sm:w-full">Latest on {desk}</span>
              {latest.data && <SightingLink event={latest.data} />}
              {latest.data === null && "Nothing of this layer among the recent events that you may see."}
              {latest.error?.message}
            </p>
          </>
        )}
      </Loaded>
    </Card>
  );
}
