import type { ReactNode } from "react";
import { NoRole } from "@/components/auth/no-role";
import { ControlsBanner } from "@/components/halts/controls-banner";
import { HaltButton } from "@/components/halts/halt-button";
import { LiveProvider } from "@/components/live/live";
import { TroubleNotice } from "@/components/live/trouble-notice";
import { HostNotice } from "@/components/settings/host-notice";
import { signedInPerson } from "@/components/shell/page";
import { PersonProvider } from "@/components/shell/person";
import { Shell } from "@/components/shell/shell";
import { Hydrated, queryClient, trpc } from "@/components/trpc/server";
import { can } from "@/server/auth/roles";

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await signedInPerson();
  if (!can(person, "read")) return <NoRole email={person.email} />;
  const cache = queryClient();
  await Promise.all([
    cache.prefetchQuery(trpc.people.hostActs.queryOptions()),
    cache.prefetchQuery(trpc.desks.list.queryOptions()),
    cache.prefetchQuery(trpc.halts.inForce.queryOptions()),
    cache.prefetchQuery(trpc.approvals.count.queryOptions()),
  ]);
  return (
    <PersonProvider person={person}>
      <Hydrated>
        <LiveProvider>
          <Shell
            controls={<HaltButton />}
            notices={
              <>
                <TroubleNotice />
                <ControlsBanner />
                <HostNotice />
              </>
            }
          >
            {children}
          </Shell>
        </LiveProvider>
      </Hydrated>
    </PersonProvider>
  );
}
