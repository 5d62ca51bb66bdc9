"use client";

import { useQuery } from "@tanstack/react-query";
import { createContext, type ReactNode, use } from "react";
import { useTRPC } from "@/components/trpc/client";
import type { Person } from "@/server/auth/people";
import { can, type Permission } from "@/server/auth/roles";
import { required } from "@/server/platform/errors";

const PersonContext = createContext<Person | null>(null);

/** Keeps the signed-in person current, so that an open page follows a change of role. */
export function PersonProvider({ person, children }: { person: Person; children: ReactNode }): ReactNode {
  const me = useQuery(useTRPC().account.me.queryOptions(undefined, { initialData: person, refetchInterval: 30_000 }));
  return <PersonContext value={me.data}>{children}</PersonContext>;
}

export function usePerson(): Person {
  return required(use(PersonContext), "signed-in person");
}

/** For hiding a control. The server makes its own check. */
export function useCan(permission: Permission): boolean {
  return can(usePerson(), permission);
}
