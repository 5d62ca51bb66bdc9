"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Field, Input, optionsOf, optionsOfTable, Select } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import { NO_FILTERS, useAuditAddress } from "./use-audit-address";

/** The period, which the entries and the period export share. */
export function PeriodFields(): ReactNode {
  const [address, setAddress] = useAuditAddress();
  return (["from", "to"] as const).map((end) => (
    <Field key={end} label={formatLabel(end)}>
      <Input
        type="date"
        max="8999-12-31"
        value={address[end] ?? ""}
        onChange={({ target }) => setAddress({ [end]: target.value || null })}
      />
    </Field>
  ));
}

export function EntryFilters({ log }: { log: string }): ReactNode {
  const [{ kind, actor, decision, from, to }, setAddress] = useAuditAddress();
  const { data: choices } = useQuery(useTRPC().audit.choices.queryOptions({ log }));
  const setDecision = ({ value }: HTMLInputElement): void => void setAddress({ decision: value.trim() || null });
  return (
    <search className="grid grid-cols-2 items-end gap-3 border-b px-4 py-3 text-xs lg:grid-cols-[repeat(5,minmax(0,11rem))_auto]">
      <Field label="Kind">
        <Select value={kind ?? ""} onChange={({ target }) => setAddress({ kind: target.value || null })}>
          <option value="">Any</option>
          {optionsOf(choices?.kinds ?? [], formatLabel)}
        </Select>
      </Field>
      <Field label="By">
        <Select value={actor ?? ""} onChange={({ target }) => setAddress({ actor: target.value || null })}>
          <option value="">Anyone</option>
          {optionsOfTable(choices?.actors ?? {})}
        </Select>
      </Field>
      <PeriodFields />
      <Field label="Decision">
        <Input
          key={decision}
          defaultValue={decision ?? ""}
          placeholder="Its id, then Enter"
          onBlur={({ target }) => setDecision(target)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && setDecision(currentTarget)}
        />
      </Field>
      {(kind || actor || decision || from || to) && (
        <Button variant="ghost" className="justify-self-start" onClick={() => setAddress(NO_FILTERS)}>
          Clear filters
        </Button>
      )}
    </search>
  );
}
