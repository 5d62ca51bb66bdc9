import { Lock } from "lucide-react";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Hydrated, requestContext } from "@/components/trpc/server";
import { EmptyState } from "@/components/ui/states";
import { GUARD_HEADERS, signInPath } from "@/server/auth/paths";
import type { Person } from "@/server/auth/people";
import { type Access, can, refusal } from "@/server/auth/roles";

export async function signedInPerson(): Promise<Person> {
  const { person } = await requestContext();
  return person ?? redirect(signInPath((await headers()).get(GUARD_HEADERS.path) ?? "/"));
}

interface PageProps<Params> {
  params: Promise<Params>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

type Page<Params> = (props: PageProps<Params>) => ReactNode | Promise<ReactNode>;

/**
 * Declares a page and who may open it, and hands the browser whatever it prefetches.
 * Each page checks for itself, because a layout does not run again on navigation.
 */
export function page<Params>(access: Access, render: Page<Params>): Page<Params> {
  return async (props) => {
    if (access !== "public" && !can(await signedInPerson(), access)) {
      return <EmptyState icon={Lock} title="You cannot open this page" description={refusal(access)} />;
    }
    return <Hydrated>{await render(props)}</Hydrated>;
  };
}
