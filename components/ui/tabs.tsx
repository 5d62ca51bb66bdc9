"use client";

import { useQueryState } from "nuqs";
import { Tabs as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { useEffect, useRef } from "react";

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
  /** Shares the row of tabs, for a page that has no height to spare. */
  heading?: ReactNode;
}

export function Tabs({ label, tabs, parameter = "tab", heading }: TabsProps): ReactNode {
  const [wanted, open] = useQueryState(parameter);
  const current = tabs.find((tab) => tab.id === wanted) ?? tabs[0];
  const trigger = useRef<HTMLButtonElement>(null);
  const id = current?.id;

  // On a phone the row scrolls. Only it is moved to the open tab, since `scrollIntoView` would move the page too.
  useEffect(() => {
    const tab = trigger.current;
    if (id && tab) tab.parentElement?.scrollTo({ left: tab.offsetLeft - tab.offsetWidth });
  }, [id]);

  return (
    <Radix.Root value={id} onValueChange={open} className="min-w-0">
      <div className={heading ? "flex flex-wrap items-center justify-between gap-x-6" : undefined}>
        {heading}
        <Radix.List
          aria-label={label}
          className="relative flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
        >
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.id}
              ref={tab === current ? trigger : undefined}
              value={tab.id}
              className="flex h-9 shrink-0 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted -outline-offset-2 transition-colors hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink"
            >
              {tab.label}
            </Radix.Trigger>
          ))}
        </Radix.List>
      </div>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className={heading ? "mt-3" : "mt-5"}>
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
