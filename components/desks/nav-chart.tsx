"use client";

import { useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { LineChart } from "@/components/charts/line-chart";
import type { Series } from "@/components/charts/plot";
import { liveOn } from "@/components/live/live-on";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatMoney } from "@/components/ui/format";
import { Segments } from "@/components/ui/segments";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Gain } from "./gain";

const TRADING_DAYS = { "1m": 21, "3m": 63, "1y": 252, all: Infinity };
const RANGES = { "1m": "1M", "3m": "3M", "1y": "1Y", all: "All" };
const rangeParser = parseAsStringLiteral(["1m", "3m", "1y", "all"]).withDefault("all");

const compact = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 4,
});

function Lines({ history, length }: { history: Outputs["desks"]["history"]; length: number }): ReactNode {
  const { days, series } = useMemo(() => {
    const from = Math.max(0, history.days.length - 1 - length);
    // Over a part of the history, buy and hold begins with what the desk had then.
    const scale = (history.nav[from] ?? 1) / (history.buyAndHold[from] ?? 1);
    const held = history.buyAndHold.slice(from).map((value) => value * scale);
    const series: Series[] = [
      { name: "This desk", color: "var(--color-chart-1)", values: history.nav.slice(from) },
      { name: "Buy and hold", color: "var(--color-chart-neutral)", values: held, reference: true },
    ];
    return { days: history.days.slice(from), series };
  }, [history, length]);

  if (days.length < 2)
    return <EmptyState icon={ChartLine} title="No history yet" description="The chart begins with the second close." />;
  return (
    <LineChart
      label="NAV against buy and hold, by trading day"
      className="flex-1 p-4 pb-3"
      days={days}
      series={series}
      formatValue={(dollars) => formatMoney(dollars, { digits: 0 })}
      formatTick={compact.format}
      remark={({ values }, index) => <Gain share={(values[index] ?? 1) / (values[0] ?? 1) - 1} className="text-xs" />}
    />
  );
}

export function NavChart({ desk, className }: { desk: string; className?: string }): ReactNode {
  const history = useQuery(useTRPC().desks.history.queryOptions({ desk }, liveOn(desk)));
  const [range, setRange] = useQueryState("range", rangeParser);
  return (
    <Card className={cn("flex min-h-96 flex-col", className)}>
      <CardHeader title="NAV against the benchmark">
        <Segments<keyof typeof RANGES> label="Period" options={RANGES} value={range} onChange={setRange} />
      </CardHeader>
      <Loaded query={history}>{(data) => <Lines history={data} length={TRADING_DAYS[range]} />}</Loaded>
    </Card>
  );
}
