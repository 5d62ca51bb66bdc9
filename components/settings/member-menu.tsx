"use client";

import { useMutation } from "@tanstack/react-query";
import { Ellipsis, KeyRound, Shield, UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { Menu, MenuItem } from "@/components/ui/menu";
import { toastError } from "@/components/ui/toaster";
import type { Member } from "@/server/auth/directory";
import { AccessFields, accessOf } from "./access-fields";
import type { IssuedLink } from "./link-dialog";

export function MemberMenu({ member, onLink }: { member: Member; onLink: (link: IssuedLink) => void }): ReactNode {
  const [dialog, setDialog] = useState<"access" | "remove">();
  const close = (): void => setDialog(undefined);
  const renew = useMutation(
    useTRPC().people.renewLink.mutationOptions({
      onError: toastError,
      onSuccess: (link) =>
        link
          ? onLink({ ...link, name: member.name })
          : toast("Resetting an approver's password takes a second person."),
    }),
  );
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" size="icon" aria-label={`Manage ${member.name}`}>
            <Ellipsis />
          </Button>
        }
      >
        <MenuItem onSelect={() => setDialog("access")}>
          <Shield /> Change access
        </MenuItem>
        <MenuItem onSelect={() => renew.mutate({ person: member.id })}>
          <KeyRound /> {member.joinedAt ? "Reset password" : "New invitation link"}
        </MenuItem>
        <MenuItem onSelect={() => setDialog("remove")} className="text-negative">
          <UserX /> Remove
        </MenuItem>
      </Menu>
      {dialog === "access" && <AccessDialog member={member} onClose={close} />}
      {dialog === "remove" && <RemoveDialog member={member} onClose={close} />}
    </>
  );
}

interface MemberDialogProps {
  member: Member;
  onClose: () => void;
}

function AccessDialog({ member, onClose }: MemberDialogProps): ReactNode {
  // What the form opened with, so that only this admin's own edits are sent.
  const [before] = useState({ roles: [...member.roles, ...member.pendingRoles], clearance: member.clearance });
  const change = useMutation(useTRPC().people.changeAccess.mutationOptions({ onSuccess: onClose }));
  function submit(values: FormData): void {
    const { roles, clearance } = accessOf(values);
    change.mutate({
      person: member.id,
      grant: roles.filter((role) => !before.roles.includes(role)),
      revoke: before.roles.filter((role) => !roles.includes(role)),
      clearance: clearance === before.clearance ? undefined : clearance,
    });
  }
  return (
    <Dialog open onOpenChange={onClose} title={`Access of ${member.name}`} description="A revoked role ends at once.">
      <Form onSubmit={submit} error={change.error}>
        <AccessFields {...before} />
        <DialogActions>
          <Button type="submit" variant="primary" pending={change.isPending}>
            Save
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

function RemoveDialog({ member, onClose }: MemberDialogProps): ReactNode {
  const remove = useMutation(useTRPC().people.remove.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Remove ${member.name}?`}
      description="They are signed out at once and lose every role. What they did stays in the record, under their name."
    >
      <Form onSubmit={() => remove.mutate({ person: member.id })} error={remove.error}>
        <DialogActions>
          <Button type="submit" variant="danger" pending={remove.isPending}>
            Remove
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
