"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { Loaded } from "@/components/ui/states";
import { formatLabel, formatMoney } from "@/server/platform/figures";
import { score } from "./score";

export function Leaderboard({ desk }: { desk: string }): ReactNode {
  const query = useQuery(useTRPC().arena.leaderboard.queryOptions({ desk }, { meta: { live: true } }));
  return (
    <Card>
      <CardHeader
        title="Leaderboard"
        description="Each sale is scored from 0 to 1, and attested in full to every strategy that voted for the trade. Higher is better."
      />
      <Loaded query={query}>
        {(standings) => (
          <DataTable
            label="Leaderboard"
            rows={standings}
            keyOf={({ strategy }) => strategy}
            columns={[
              {
                label: "Strategy",
                cell: ({ strategy, role, riskAppetite }) => (
                  <>
                    <span className="font-medium">{formatLabel(strategy)}</span>
                    <span className="hidden whitespace-normal text-muted text-xs md:block">
                      {role}. Risk appetite {riskAppetite}.
                    </span>
                  </>
                ),
              },
              { label: "Score", numeric: true, className: "font-medium", cell: ({ scores }) => score(scores?.overall) },
              { label: "Return", numeric: true, cell: ({ scores }) => score(scores?.return) },
              { label: "Timing", numeric: true, cell: ({ scores }) => score(scores?.timing) },
              { label: "Risk", numeric: true, cell: ({ scores }) => score(scores?.risk) },
              { label: "Trust", numeric: true, cell: ({ trust }) => score(trust) },
              { label: "Won", numeric: true, cell: ({ wins, trades }) => `${wins} of ${trades}` },
              { label: "Profit", numeric: true, cell: ({ profit }) => formatMoney(profit) },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
