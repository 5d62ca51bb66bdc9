"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { parseAsJson, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { formatDate, formatLabel, formatMoney, formatPercent } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Slider } from "@/components/ui/slider";
import { EmptyState, Loaded } from "@/components/ui/states";
import {
  type AskedChanges,
  changesSchema,
  type Lever,
  leverValue,
  withLever,
} from "@/server/observability/replay/changes";
import type { WhatIfOptions } from "@/server/observability/replay/what-if";
import { Comparison } from "./what-if-comparison";

function nameOf({ kind, of }: Lever): string {
  return kind === "price" ? `${of}'s price` : `${formatLabel(of)}'s ${kind}`;
}

function figureOf({ kind }: Lever, value: number): string {
  return kind === "price" ? formatMoney(value) : formatPercent(value);
}

function LeverControl({
  lever,
  value,
  onChange,
}: {
  lever: Lever;
  value: number;
  onChange(value: number): void;
}): ReactNode {
  const isPrice = lever.kind === "price";
  const step = isPrice && lever.recorded < 1 ? 0.0001 : 0.01;
  const onGrid = (bound: number): number => Number((Math.ceil(bound / step - 1e-6) * step).toFixed(4));
  return (
    <div className="grid gap-1">
      <span className="flex items-baseline gap-2 tabular-nums">
        <span className="mr-auto font-medium">{nameOf(lever)}</span>
        {value !== lever.recorded && <s className="text-faint text-xs">{figureOf(lever, lever.recorded)}</s>}
        <span className={value === lever.recorded ? "text-muted" : "font-semibold text-accent"}>
          {figureOf(lever, value)}
        </span>
      </span>
      <Slider
        label={nameOf(lever)}
        valueText={figureOf(lever, value)}
        min={onGrid(lever.min)}
        max={onGrid(lever.max)}
        step={step}
        value={value}
        onChange={onChange}
      />
    </div>
  );
}

function Workbench({
  id,
  options: { levers, policy, ending, flip },
}: {
  id: string;
  options: WhatIfOptions;
}): ReactNode {
  const [asked, setChanges] = useQueryState("if", parseAsJson(changesSchema));
  const changes: AskedChanges = asked ?? {};
  const result = useQuery(
    useTRPC().decisions.whatIf.queryOptions({ id, changes }, { placeholderData: keepPreviousData }),
  );
  return (
    <div className="grid flex-1 lg:grid-cols-[19rem_minmax(0,1fr)]">
      <div className="grid content-start gap-3 p-4 max-lg:border-b lg:border-r">
        {levers.map((lever) => (
          <LeverControl
            key={nameOf(lever)}
            lever={lever}
            value={leverValue(changes, lever)}
            onChange={(value) => setChanges(withLever(changes, lever, value))}
          />
        ))}
        {policy && (
          <Field label="Policy version">
            <Select
              value={changes.policy ?? policy.recorded}
              onChange={({ target }) => setChanges({ ...changes, policy: target.value })}
            >
              {policy.versions.map(({ version, time }) => (
                <option key={version} value={version}>
                  {version}, {version === policy.recorded ? "as recorded" : `from ${formatDate(time)}`}
                </option>
              ))}
            </Select>
          </Field>
        )}
        <Button disabled={!asked} onClick={() => setChanges(null)}>
          Back to the record
        </Button>
      </div>
      <div className="grid min-w-0 content-start gap-3 p-4">
        {flip ? (
          <Notice
            tone="accent"
            action={
              <button
                type="button"
                className="font-semibold underline"
                onClick={() => setChanges(withLever({}, flip.lever, flip.value))}
              >
                Try it
              </button>
            }
          >
            <b>Smallest change that flips it:</b> {nameOf(flip.lever)} from {figureOf(flip.lever, flip.lever.recorded)}{" "}
            to {figureOf(flip.lever, flip.value)} turns “{ending.label}” into “{flip.ending.label}”.
          </Notice>
        ) : (
          levers.length > 0 && (
            <Notice tone="neutral">No single change to a stance, a trust or the price flips it.</Notice>
          )
        )}
        <Loaded query={result}>{(whatIf) => <Comparison recorded={ending} whatIf={whatIf} />}</Loaded>
        <p className="text-faint text-xs">
          {policy
            ? "The rest of the account, and its value at risk, stay as recorded. "
            : "This decision never reached the gate, so it is run again only as far as its record goes. "}
          Nothing here is stored, and no order, trust or memory changes.
        </p>
      </div>
    </div>
  );
}

export function WhatIf({ id }: { id: string }): ReactNode {
  const options = useQuery(useTRPC().decisions.whatIfOptions.queryOptions({ id }));
  if (options.error)
    return <EmptyState icon={FlaskConical} title="This cannot be run again" description={options.error.message} />;
  return <Loaded query={options}>{(loaded) => <Workbench id={id} options={loaded} />}</Loaded>;
}
