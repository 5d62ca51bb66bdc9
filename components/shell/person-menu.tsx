"use client";

import { LogOut, UserRound } from "lucide-react";
import Link from "next/link";
import { signOut } from "next-auth/react";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { signInPath } from "@/server/auth/paths";
import { usePerson } from "./person";

export function PersonMenu({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const { name, email } = usePerson();
  return (
    <Menu
      trigger={
        <Button
          variant="ghost"
          aria-label={`Signed in as ${name}`}
          className="h-9 min-w-0 flex-1 justify-start gap-2 px-1.5"
        >
          <Avatar name={name} />
          <span className="truncate">{name}</span>
        </Button>
      }
    >
      <p className="mb-1 max-w-64 truncate border-b px-2 pt-1.5 pb-2 text-muted text-xs">{email}</p>
      <MenuItem asChild onSelect={onNavigate}>
        <Link href="/settings?tab=account">
          <UserRound /> My account
        </Link>
      </MenuItem>
      <MenuItem onSelect={() => signOut({ redirectTo: signInPath("/") })}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
