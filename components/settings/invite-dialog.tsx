"use client";

import { useMutation } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Form, textOf } from "@/components/ui/form";
import { DEFAULT_CLEARANCE } from "@/server/auth/defaults";
import { AccessFields, accessOf } from "./access-fields";
import type { IssuedLink } from "./link-dialog";

export function InviteDialog({ onLink }: { onLink: (link: IssuedLink) => void }): ReactNode {
  const [open, setOpen] = useState(false);
  const invite = useMutation(
    useTRPC().people.invite.mutationOptions({
      onSuccess(link, { name }) {
        setOpen(false);
        onLink({ ...link, name });
      },
    }),
  );
  function submit(values: FormData): void {
    invite.mutate({ name: textOf(values, "name"), email: textOf(values, "email"), ...accessOf(values) });
  }
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title="Invite a person"
      description="You get a one-time link to send them."
      trigger={
        <Button variant="primary" onClick={invite.reset}>
          <UserPlus /> Invite
        </Button>
      }
    >
      <Form onSubmit={submit} error={invite.error}>
        <Field label="Name">
          <Input name="name" autoComplete="off" required />
        </Field>
        <Field label="Email">
          <Input name="email" type="email" autoComplete="off" required />
        </Field>
        <AccessFields roles={["reviewer"]} clearance={DEFAULT_CLEARANCE} />
        <DialogActions>
          <Button type="submit" variant="primary" pending={invite.isPending}>
            Create invitation
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
