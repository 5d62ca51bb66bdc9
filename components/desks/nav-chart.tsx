"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartLine } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { type ReactNode, useMemo } from "react";
import { LineChart } from "@/components/charts/line-chart";
import type { Series } from "@/components/charts/plot";
import { liveOn } from "@/components/live/live-on";
import { type Outputs, useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatCount, formatMoney } from "@/components/ui/format";
import { Segments } from "@/components/ui/segments";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Gain } from "./gain";

/** A period runs from the close before its first day. */
const CLOSES = { "1m": 22, "3m": 64, "1y": 253, all: undefined };
const RANGES = { "1m": "1M", "3m": "3M", "1y": "1Y", all: "All" };
const rangeParser = parseAsStringLiteral(["1m", "3m", "1y", "all"]).withDefault("all");

const compact = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 4,
});

function Lines({ history }: { history: Outputs["desks"]["history"] }): ReactNode {
  const { days, series } = useMemo(() => {
    // Over a part of the history, buy and hold begins with what the desk had then.
    const scale = (history.nav[0] ?? 1) / (history.buyAndHold[0] ?? 1);
    const held = history.buyAndHold.map((value) => value * scale);
    const series: Series[] = [
      { name: "This desk", color: "var(--color-chart-1)", values: history.nav },
      { name: "Buy and hold", color: "var(--color-chart-neutral)", values: held, reference: true },
    ];
    return { days: history.days, series };
  }, [history]);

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
  const [range, setRange] = useQueryState("range", rangeParser);
  const options = { ...liveOn(desk), placeholderData: keepPreviousData };
  const history = useQuery(useTRPC().desks.history.queryOptions({ desk, last: CLOSES[range] }, options));
  const { days = [], closes = 0 } = history.data ?? {};
  return (
    <Card className={cn("flex min-h-96 flex-col", className)}>
      <CardHeader
        title="NAV against the benchmark"
        description={days.length < closes ? `The highs and lows of ${formatCount(closes, "close")}.` : undefined}
      >
        <Segments<keyof typeof RANGES> label="Period" options={RANGES} value={range} onChange={setRange} />
      </CardHeader>
      <Loaded query={history}>{(data) => <Lines history={data} />}</Loaded>
    </Card>
  );
}
