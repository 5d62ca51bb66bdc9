"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
import { formatLabel, formatMoney } from "@/server/platform/figures";
import { score } from "./score";

const COLUMNS = ["Score", "Return", "Timing", "Risk", "Trust", "Won", "Profit"];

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
          <Table aria-label="Leaderboard">
            <thead>
              <tr>
                <HeadCell>Strategy</HeadCell>
                {COLUMNS.map((column) => (
                  <HeadCell key={column} numeric>
                    {column}
                  </HeadCell>
                ))}
              </tr>
            </thead>
            <tbody>
              {standings.map(({ strategy, role, riskAppetite, scores, trust, wins, trades, profit }) => (
                <Row key={strategy}>
                  <Cell>
                    <span className="font-medium">{formatLabel(strategy)}</span>
                    <span className="hidden whitespace-normal text-muted text-xs md:block">
                      {role}. Risk appetite {riskAppetite}.
                    </span>
                  </Cell>
                  <Cell numeric className="font-medium">
                    {score(scores?.overall)}
                  </Cell>
                  <Cell numeric>{score(scores?.return)}</Cell>
                  <Cell numeric>{score(scores?.timing)}</Cell>
                  <Cell numeric>{score(scores?.risk)}</Cell>
                  <Cell numeric>{score(trust)}</Cell>
                  <Cell numeric>
                    {wins} of {trades}
                  </Cell>
                  <Cell numeric>{formatMoney(profit)}</Cell>
                </Row>
              ))}
            </tbody>
          </Table>
        )}
      </Loaded>
    </Card>
  );
}
