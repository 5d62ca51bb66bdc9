"use client";

import { Menu } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { LiveStatus } from "@/components/live/live-status";
import { Palette } from "@/components/palette/palette";
import { Button } from "@/components/ui/button";
import { destinationOf } from "./navigation";
import { Sidebar } from "./sidebar";

function Drawer(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <Dialog.Root open={open} onOpenChange={setOpen}>
      <Dialog.Trigger asChild>
        <Button variant="ghost" size="icon" aria-label="Open navigation" className="-ml-2 md:hidden">
          <Menu />
        </Button>
      </Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          className="fixed inset-y-0 left-0 z-40 w-64 border-r bg-canvas outline-none motion-safe:animate-appear"
        >
          <Dialog.Title className="sr-only">Navigation</Dialog.Title>
          <Sidebar onNavigate={() => setOpen(false)} />
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export function TopBar({ children }: { children: ReactNode }): ReactNode {
  const current = destinationOf(usePathname());
  return (
    <header className="sticky top-0 z-30 flex h-12 shrink-0 items-center gap-2 border-b bg-surface px-4 md:px-6">
      <Drawer />
      {current && (
        <Link href={current.href} className="flex items-center gap-2 font-medium">
          <current.icon className="size-4 text-faint max-md:hidden" />
          {current.label}
        </Link>
      )}
      <div className="ml-auto flex min-w-0 items-center gap-2">
        <Palette />
        <LiveStatus />
        {children}
      </div>
    </header>
  );
}
