"use client";

import { UserPlus } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { ActDialog } from "@/components/ui/dialog-form";
import { Field, Input } from "@/components/ui/field";
import { textOf } from "@/components/ui/form";
import { DEFAULT_CLEARANCE } from "@/server/auth/defaults";
import { AccessFields, accessOf } from "./access-fields";
import type { IssuedLink } from "./link-dialog";

export function InviteDialog({ onLink }: { onLink: (link: IssuedLink) => void }): ReactNode {
  const { people } = useTRPCClient();

  async function invite(values: FormData): Promise<void> {
    const name = textOf(values, "name");
    const link = await people.invite.mutate({ name, email: textOf(values, "email"), ...accessOf(values) });
    onLink({ ...link, name });
  }

  return (
    <ActDialog
      title="Invite a person"
      description="You get a one-time link to send them."
      trigger={
        <Button variant="primary">
          <UserPlus /> Invite
        </Button>
      }
      action="Create invitation"
      act={invite}
    >
      <Field label="Name">
        <Input name="name" autoComplete="off" required />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="off" required />
      </Field>
      <AccessFields roles={["reviewer"]} clearance={DEFAULT_CLEARANCE} />
    </ActDialog>
  );
}
