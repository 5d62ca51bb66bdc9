"use client";

import { skipToken, useQuery } from "@tanstack/react-query";
import { Command } from "cmdk";
import { ChartCandlestick, Compass, Hash, Keyboard, Landmark, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useDesk } from "@/components/desks/desk-picker";
import { useGuide } from "@/components/guide/use-guide";
import { NAVIGATION } from "@/components/shell/navigation";
import { useTRPC } from "@/components/trpc/client";

/** An event's id, alone or inside an address or a sentence. Decisions, orders and requests go by the same ids. */
const ID = /(?:^|[\s/="'`(])([A-Za-z0-9][\w-]*\.\d{1,15})(?![\w:-]|\.\d)/;
const MAX_IN_GROUP = 12;

interface Jump {
  label: string;
  icon: LucideIcon;
  go(): void;
}

export function Jumps({ onJump, onShortcuts }: { onJump(): void; onShortcuts(): void }): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState("");
  const { name: desk, desks } = useDesk();
  const { data: symbols = [] } = useQuery(useTRPC().decisions.symbols.queryOptions(desk ? { desk } : skipToken));
  const guide = useGuide();
  const to = (href: string) => (): void => {
    onJump();
    router.push(href);
  };
  function showGuide(): void {
    guide.show(true);
    to("/")();
  }

  const wanted = typed.trim().toLowerCase();
  const matching = (jumps: Jump[]): Jump[] => jumps.filter(({ label }) => label.toLowerCase().includes(wanted));
  const id = ID.exec(typed)?.[1];
  const groups: Record<string, Jump[]> = {
    Id: id ? [{ label: `Open ${id}`, icon: Hash, go: to(`/decisions/${id}`) }] : [],
    Pages: matching(NAVIGATION.map(({ href, label, icon }) => ({ label, icon, go: to(href) }))),
    Desks: matching(desks.map(({ name }) => ({ label: name, icon: Landmark, go: to(`/desks/${name}`) }))).slice(
      0,
      MAX_IN_GROUP,
    ),
    [`Decisions on ${desk} about`]: matching(
      symbols.map((symbol) => ({
        label: symbol,
        icon: ChartCandlestick,
        go: to(`/decisions?${new URLSearchParams({ desk: desk ?? "", symbol, view: "all" })}`),
      })),
    ).slice(0, MAX_IN_GROUP),
    Help: matching([
      { label: "Keyboard shortcuts", icon: Keyboard, go: onShortcuts },
      { label: "First-run guide", icon: Compass, go: showGuide },
    ]),
  };
  const found = Object.entries(groups).filter(([, jumps]) => jumps.length > 0);
  // The best match is the one that is typed out in full, such as the symbol V among the pages that hold a v.
  const isExact = ([, jumps]: [string, Jump[]]): number =>
    Number(jumps.some(({ label }) => label.toLowerCase() === wanted));

  return (
    <Command label="Jump to" shouldFilter={false} vimBindings={false} loop>
      <Command.Input
        value={typed}
        onValueChange={setTyped}
        maxLength={500}
        placeholder="Type or paste"
        className="h-9 w-full rounded-md border border-line-strong bg-surface px-3 placeholder:text-faint"
      />
      <Command.List className="-mx-2 mt-2 max-h-80 overflow-y-auto px-2">
        {found
          .toSorted((a, b) => isExact(b) - isExact(a))
          .map(([heading, jumps]) => (
            <Command.Group
              key={heading}
              heading={<span className="block px-2 pt-2 pb-1 text-faint text-xs">{heading}</span>}
              value={heading}
            >
              {jumps.map(({ label, icon: Icon, go }) => (
                <Command.Item
                  key={label}
                  value={`${heading} ${label}`}
                  onSelect={go}
                  className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2 data-[selected=true]:bg-line"
                >
                  <Icon className="size-4 shrink-0 text-muted" /> <span className="truncate">{label}</span>
                </Command.Item>
              ))}
            </Command.Group>
          ))}
      </Command.List>
      {found.length === 0 && (
        <p role="status" className="py-6 text-center text-muted">
          Nothing matches. An id looks like council.1204.
        </p>
      )}
    </Command>
  );
}
