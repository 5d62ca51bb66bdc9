"use client";

import { Inbox, Layers, Scale, Waypoints, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useGuide } from "./use-guide";

const JOBS = [
  { href: "/approvals", icon: Inbox, title: "Approve a trade", how: "Two-phase mode asks about each one." },
  { href: "/policies", icon: Scale, title: "Edit a policy", how: "Change a limit, and preview its effect." },
  { href: "/decisions", icon: Waypoints, title: "Replay a decision", how: "Follow it from signal to fill." },
  { href: "/architecture", icon: Layers, title: "Explore the layers", how: "Try each of the seven in a sandbox." },
];

export function FirstRunGuide(): ReactNode {
  const { isShown, show } = useGuide();
  if (!isShown) return null;
  return (
    <Card aria-label="First-run guide" className="p-2">
      <header className="flex items-center justify-between gap-4 pl-2">
        <h2 className="font-semibold">
          Four things to try{" "}
          <span className="ml-2 font-normal text-muted max-sm:hidden">Press ? for the shortcuts.</span>
        </h2>
        <Button variant="ghost" size="icon" aria-label="Dismiss the guide" onClick={() => show(false)}>
          <X />
        </Button>
      </header>
      <ol className="grid grid-cols-1 sm:grid-cols-2 xl:grid-cols-4">
        {JOBS.map(({ href, icon: Icon, title, how }) => (
          <li key={href}>
            <Link href={href} className="flex h-full gap-3 rounded-md p-2 transition-colors hover:bg-subtle">
              <span className="grid size-8 shrink-0 place-items-center rounded-md bg-accent-soft text-accent">
                <Icon className="size-4" />
              </span>
              <span>
                <span className="block font-medium">{title}</span>
                <span className="block text-muted text-xs">{how}</span>
              </span>
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}
