import type { ReactNode } from "react";
import { NoRole } from "@/components/auth/no-role";
import { signedInPerson } from "@/components/shell/page";
import { PersonProvider } from "@/components/shell/person";
import { Shell } from "@/components/shell/shell";
import { can } from "@/server/auth/roles";

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await signedInPerson();
  if (!can(person, "read")) return <NoRole email={person.email} />;
  return (
    <PersonProvider person={person}>
      <Shell>{children}</Shell>
    </PersonProvider>
  );
}
