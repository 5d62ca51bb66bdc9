"use client";

import { useMutation } from "@tanstack/react-query";
import { Ellipsis, KeyRound, Shield, UserX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { ActDialog } from "@/components/ui/dialog-form";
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
  const { people } = useTRPCClient();
  function change(values: FormData): Promise<unknown> {
    const { roles, clearance } = accessOf(values);
    return people.changeAccess.mutate({
      person: member.id,
      grant: roles.filter((role) => !before.roles.includes(role)),
      revoke: before.roles.filter((role) => !roles.includes(role)),
      clearance: clearance === before.clearance ? undefined : clearance,
    });
  }
  return (
    <ActDialog
      title={`Access of ${member.name}`}
      description="A revoked role ends at once."
      action="Save"
      act={change}
      onClose={onClose}
    >
      <AccessFields {...before} />
    </ActDialog>
  );
}

function RemoveDialog({ member, onClose }: MemberDialogProps): ReactNode {
  const { people } = useTRPCClient();
  return (
    <ActDialog
      title={`Remove ${member.name}?`}
      description="They are signed out at once and lose every role. What they did stays in the record, under their name."
      action="Remove"
      danger
      act={() => people.remove.mutate({ person: member.id })}
      onClose={onClose}
    />
  );
}
