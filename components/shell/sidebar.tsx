"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { destinationOf, NAVIGATION } from "./navigation";
import { PersonMenu } from "./person-menu";
import { ThemeSwitch } from "./theme-switch";
import { Wordmark } from "./wordmark";

export function Sidebar({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const current = destinationOf(usePathname());
  return (
    <div className="flex h-full flex-col gap-2 p-2">
      <Link href="/" onClick={onNavigate} className="flex h-12 shrink-0 items-center rounded-md px-2">
        <Wordmark />
      </Link>
      <nav aria-label="Main" className="flex flex-1 flex-col gap-0.5 overflow-y-auto">
        {NAVIGATION.map(({ href, label, icon: Icon, badge: Badge }) => (
          <Link
            key={href}
            href={href}
            onClick={onNavigate}
            aria-current={href === current?.href ? "page" : undefined}
            className="flex h-10 shrink-0 items-center gap-2.5 rounded-md px-2.5 font-medium text-muted -outline-offset-2 transition-colors hover:bg-line/50 hover:text-ink aria-[current]:bg-line aria-[current]:text-ink md:h-8"
          >
            <Icon className="size-4" />
            <span className="flex-1">{label}</span>
            {Badge && <Badge />}
          </Link>
        ))}
      </nav>
      <div className="flex items-center gap-1">
        <PersonMenu onNavigate={onNavigate} />
        <ThemeSwitch />
      </div>
    </div>
  );
}
