"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsNumberLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { optionsOfTable, Select } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Total } from "@/server/observability/logs/tallies";
import { VolumeCard } from "./volume-card";
import { REFRESH } from "./wording";

/** By the minutes in each of a chart's 48 bars. */
const PERIODS = { 1: "Last 48 minutes", 5: "Last 4 hours", 30: "Last 24 hours" };

function TopErrors({ errors }: { errors: Total[] | null }): ReactNode {
  return (
    <Card className="lg:col-span-2">
      <CardHeader
        title="Top errors"
        description="Grouped by their words, with numbers as #. The server's log has each one whole."
      />
      {!errors?.length && (
        <CardBody className="text-muted">
          {errors ? "None in this period." : "They need confidential clearance."}
        </CardBody>
      )}
      <ul className="divide-y">
        {errors?.map(({ label, count, lastAt }) => (
          <li key={label} className="flex flex-wrap gap-x-4 px-4 py-2">
            <span className="min-w-0 flex-1 basis-64 break-words font-mono text-xs leading-5">{label}</span>
            <span className="font-medium">{formatCount(count, "time")}</span>
            {lastAt && (
              <span className="text-muted">
                Last <Time value={lastAt} />
              </span>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function LogsTab(): ReactNode {
  const [sliceMinutes, setSlice] = useQueryState("slice", parseAsNumberLiteral([1, 5, 30]).withDefault(1));
  const query = useQuery(
    useTRPC().operations.logs.queryOptions({ sliceMinutes }, { ...REFRESH, placeholderData: keepPreviousData }),
  );
  return (
    <div className="grid grid-cols-1 gap-5">
      <Select
        aria-label="Period"
        className="justify-self-start"
        value={sliceMinutes}
        onChange={({ target }) => setSlice(Number(target.value) as keyof typeof PERIODS)}
      >
        {optionsOfTable(PERIODS)}
      </Select>
      <Loaded query={query}>
        {({ lines, answers, topErrors }) => (
          <div className="grid grid-cols-1 gap-5 lg:grid-cols-2">
            <VolumeCard title="HTTP answers" noun="answer" errorsAre="5xx" slices={answers} />
            <VolumeCard title="Log volume" noun="line" errorsAre="Error or fatal" slices={lines} />
            <TopErrors errors={topErrors} />
          </div>
        )}
      </Loaded>
    </div>
  );
}
