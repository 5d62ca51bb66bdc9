"use client";

import { useMutation } from "@tanstack/react-query";
import { LogOut, UserRound } from "lucide-react";
import Link from "next/link";
import { signOut } from "next-auth/react";
import type { ReactNode } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { toastError } from "@/components/ui/toaster";
import { signInPath } from "@/server/auth/paths";
import { usePerson } from "./person";

/** An act that lasts until the page has gone, so that no query refused meanwhile sends the browser elsewhere. */
async function leave(): Promise<never> {
  await signOut({ redirectTo: signInPath("/") });
  return new Promise(() => {});
}

export function PersonMenu({ onNavigate }: { onNavigate?: () => void }): ReactNode {
  const { name, email } = usePerson();
  const leaving = useMutation({ mutationFn: leave, onError: toastError });
  return (
    <Menu
      trigger={
        <Button variant="ghost" className="h-9 min-w-0 flex-1 justify-start gap-2 px-1.5">
          <Avatar name={name} />
          <span className="sr-only">Signed in as </span>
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
      <MenuItem onSelect={() => leaving.mutate()}>
        <LogOut /> Sign out
      </MenuItem>
    </Menu>
  );
}
