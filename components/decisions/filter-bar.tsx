"use client";

import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Checkbox, Input, optionsOf, Select } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { parseId } from "@/server/mesh/ids";
import { resultLabel } from "@/server/observability/graph/labels";
import { RESULT_FILTERS } from "@/server/observability/graph/list-filters";
import type { Filters } from "./filters";

interface FilterBarProps {
  desk: string;
  filters: Filters;
  onChange(changes: Partial<Filters>): void;
}

function SearchBox({ filters: { symbol }, onChange }: Omit<FilterBarProps, "desk">): ReactNode {
  const router = useRouter();
  function search(values: FormData): void {
    const text = textOf(values, "search").trim();
    // A fill's id is its order's, then a slash and a number.
    const [id = ""] = text.split("/");
    if (parseId(id)) router.push(`/decisions/${id}`);
    else onChange({ symbol: text.toUpperCase() || null });
  }
  return (
    <Form onSubmit={search} className="relative min-w-48 flex-1 max-sm:basis-full">
      <Search className="pointer-events-none absolute top-2 left-2.5 size-4 text-faint" />
      <Input
        key={symbol}
        name="search"
        type="search"
        aria-label="Symbol or id"
        placeholder="Symbol, or the id of a decision, order or fill"
        defaultValue={symbol ?? ""}
        maxLength={64}
        onChange={({ target }) => target.value === "" && onChange({ symbol: null })}
        className="pl-8"
      />
    </Form>
  );
}

export function FilterBar({ desk, filters, onChange }: FilterBarProps): ReactNode {
  const { data: agents = [] } = useQuery(useTRPC().decisions.agents.queryOptions({ desk }));
  const dateInput = (bound: "from" | "to", label: string): ReactNode => (
    <Input
      type="date"
      aria-label={label}
      max="9999-12-31"
      className="sm:w-35"
      value={filters[bound] ?? ""}
      onChange={({ target }) => onChange({ [bound]: target.value || null })}
    />
  );
  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-4 py-3">
      <SearchBox filters={filters} onChange={onChange} />
      <Select
        aria-label="Result"
        className="max-sm:flex-1"
        value={filters.result ?? ""}
        onChange={({ target }) => onChange({ result: (target.value || null) as Filters["result"], view: null })}
      >
        <option value="">Any result</option>
        {optionsOf(RESULT_FILTERS, (result) => resultLabel(result === "open" ? null : result).label)}
      </Select>
      <Select
        aria-label="Agent"
        className="max-sm:flex-1"
        value={filters.agent ?? ""}
        onChange={({ target }) => onChange({ agent: target.value || null })}
      >
        <option value="">Any agent</option>
        {optionsOf([...new Set([...agents, ...(filters.agent ? [filters.agent] : [])])])}
      </Select>
      <span className="flex items-center gap-1.5 max-sm:w-full text-faint [&_input]:text-ink">
        {dateInput("from", "From")}to{dateInput("to", "To")}
      </span>
      <span className="pl-1">
        <Checkbox
          label="Dissent"
          checked={filters.dissent}
          onChange={({ target }) => onChange({ dissent: target.checked })}
        />
      </span>
    </div>
  );
}
