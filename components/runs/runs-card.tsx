"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { Steady } from "@/components/live/steady";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Input, optionsOfTable, Select } from "@/components/ui/field";
import { CursorPager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { Dashboard } from "@/server/orchestrator/runs/dashboard";
import { RUN_FILTERS, type RunFilters } from "./filters";
import { RunsTable } from "./runs-table";
import { FIELDS, GUARDRAILS, RESULTS } from "./wording";

type Chosen = "desk" | "result" | "guardrail" | "field";

const labelsOf = (words: Record<string, { label: string }>): Record<string, string> =>
  Object.fromEntries(Object.entries(words).map(([value, { label }]) => [value, label]));

export function RunsCard({ dashboard: { kind, traders } }: { dashboard: Dashboard }): ReactNode {
  const [filters, setFilters] = useQueryStates(RUN_FILTERS);
  const list = useQuery(
    useTRPC().runs.list.queryOptions({ ...filters, kind }, { placeholderData: keepPreviousData, meta: { live: true } }),
  );
  const change = (changes: Partial<RunFilters>): void => void setFilters({ ...changes, before: null });
  const isFiltered = Boolean(filters.desk ?? filters.result ?? filters.guardrail ?? filters.text ?? filters.before);

  const choice = (name: Chosen, label: string, any: string, options: Record<string, string>): ReactNode => (
    <Select
      aria-label={label}
      value={filters[name] ?? ""}
      onChange={({ target }) => change({ [name]: target.value || null })}
    >
      {optionsOfTable({ "": any, ...options })}
    </Select>
  );
  const empty = isFiltered ? (
    <EmptyState icon={SearchX} title="No run matches">
      <Button onClick={() => change({ desk: null, result: null, guardrail: null, text: null })}>Clear filters</Button>
    </EmptyState>
  ) : (
    <EmptyState title="No runs yet" description="A trader runs after the first close of each week." />
  );
  return (
    <Card>
      <CardHeader title="Runs">
        {choice("desk", "Desk", "Every desk", Object.fromEntries(traders.map(({ desk }) => [desk, desk])))}
        {choice("result", "Result", "Any result", labelsOf(RESULTS))}
        {choice("guardrail", "Guardrails", "Any guardrail outcome", labelsOf(GUARDRAILS))}
        {choice("field", "Field to search", "All reasoning", FIELDS)}
        <Input
          type="search"
          aria-label="Text to find"
          placeholder="Contains…"
          maxLength={200}
          className="w-40"
          value={filters.text ?? ""}
          onChange={({ target }) => change({ text: target.value || null })}
        />
      </CardHeader>
      <Loaded query={list}>
        {(found) =>
          found.rows.length === 0 ? (
            empty
          ) : (
            <Steady data={found.rows} answers={[filters, list.isPlaceholderData]}>
              {(shown) => <RunsTable rows={shown} field={filters.field ?? "rationale"} />}
            </Steady>
          )
        }
      </Loaded>
      <CursorPager before={filters.before} next={list.data?.next} onTurn={(before) => setFilters({ before })} />
    </Card>
  );
}
