"use client";

import { useQueryState } from "nuqs";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";

export interface Tab {
  id: string;
  label: ReactNode;
  content: ReactNode;
}

interface TabsProps {
  /** Names the tabs for a screen reader. */
  label: string;
  tabs: Tab[];
  /** The query parameter that holds the open tab. */
  parameter?: string;
}

export function Tabs({ label, tabs, parameter = "tab" }: TabsProps): ReactNode {
  const [wanted, open] = useQueryState(parameter);
  const current = tabs.find((tab) => tab.id === wanted) ?? tabs[0];
  return (
    <Radix.Root value={current?.id} onValueChange={open} className="min-w-0">
      <Radix.List aria-label={label} className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.id}
            value={tab.id}
            className="flex h-9 shrink-0 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted -outline-offset-2 transition-colors hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className="mt-5">
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
