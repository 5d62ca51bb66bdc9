"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { NotebookText } from "lucide-react";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { SimulatedBadge } from "@/components/desks/simulated-badge";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Segments } from "@/components/ui/segments";
import { EmptyState, Loaded } from "@/components/ui/states";
import { RUN_FILTERS } from "./filters";
import { RunsCard } from "./runs-card";
import { TradersDashboard } from "./traders-dashboard";

const KINDS = { paper: "Paper and live", backtest: "Backtests" };

export function RunsScreen(): ReactNode {
  const [{ kind }, setFilters] = useQueryStates(RUN_FILTERS);
  const dashboard = useQuery(
    useTRPC().runs.dashboard.queryOptions({ kind }, { placeholderData: keepPreviousData, meta: { live: true } }),
  );
  const traders = dashboard.data?.traders ?? [];
  const badged = (traders.find(({ isSimulated }) => isSimulated) ?? traders[0])?.desk;
  return (
    <>
      <PageHeader title="Traders" description="How each philosophy is doing, and what each run saw and said.">
        {badged && <SimulatedBadge desk={badged} />}
        <Segments<keyof typeof KINDS>
          label="Desks to compare"
          options={KINDS}
          value={kind ?? dashboard.data?.kind ?? "paper"}
          onChange={(chosen) => setFilters({ kind: chosen, desk: null, before: null })}
        />
      </PageHeader>
      <Loaded query={dashboard}>
        {(data) =>
          data.traders.length === 0 ? (
            <EmptyState
              icon={NotebookText}
              title={data.kind === "paper" ? "No trader has a paper or live desk" : "No trader has been backtested"}
              description="Create one that decides by value, contrarian macro, risk parity or disruptive growth."
            >
              <Button asChild>
                <Link href="/desks">Go to Desks</Link>
              </Button>
            </EmptyState>
          ) : (
            <>
              <TradersDashboard dashboard={data} />
              <RunsCard dashboard={data} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
