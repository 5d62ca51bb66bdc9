"use client";

import { useQuery } from "@tanstack/react-query";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { optionsOf, Select } from "@/components/ui/field";
import { DESK_GROUPS, type DeskListing, defaultDesk } from "./listing";

interface ChosenDesk {
  /** Undefined while the list loads, and if the address names no desk that exists. */
  desk: DeskListing | undefined;
  desks: DeskListing[];
  /** As in the address, or else the default's. */
  name: string | undefined;
  setDesk(name: string): void;
}

/** The desk in `?desk=`, by default the first paper desk. The console's layout has already loaded the list. */
export function useDesk(): ChosenDesk {
  const { data: desks = [] } = useQuery(useTRPC().desks.list.queryOptions(undefined, { meta: { live: true } }));
  const [wanted, setDesk] = useQueryState("desk");
  const name = wanted ?? defaultDesk(desks)?.name;
  return { desk: desks.find((desk) => desk.name === name), desks, name, setDesk };
}

/** `onChange` is for whatever else in the address belongs to the old desk. */
export function DeskPicker({ onChange }: { onChange?: (name: string) => void }): ReactNode {
  const { desk, desks, setDesk } = useDesk();
  return (
    <Select
      aria-label="Desk"
      className="min-w-36 max-w-56 font-medium"
      value={desk?.name ?? ""}
      onChange={({ target }) => {
        setDesk(target.value);
        onChange?.(target.value);
      }}
    >
      {!desk && <option value="">Choose a desk</option>}
      {Object.entries(DESK_GROUPS)
        .filter(([, belongs]) => desks.some(belongs))
        .map(([label, belongs]) => (
          <optgroup key={label} label={label}>
            {optionsOf(desks.filter(belongs).map(({ name }) => name))}
          </optgroup>
        ))}
    </Select>
  );
}
