"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { DataTable } from "@/components/ui/data-table";
import { formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { Member } from "@/server/auth/directory";
import { InviteDialog } from "./invite-dialog";
import { type IssuedLink, LinkDialog } from "./link-dialog";
import { MemberMenu } from "./member-menu";
import { RequestsCard } from "./requests-card";
import { RoleBadges } from "./role-badges";

export function PeopleTab(): ReactNode {
  const directory = useQuery(useTRPC().people.directory.queryOptions());
  const manages = useCan("people.manage");
  const [link, setLink] = useState<IssuedLink>();
  return (
    <Loaded query={directory}>
      {({ people, requests, selfApproval }) => (
        <div className="grid gap-4">
          {selfApproval && (
            <Notice>
              This install has had one approver at most, who may stand for both people where an act takes two. Such acts
              are stamped self-approved. That ends for good when a second approver joins.
            </Notice>
          )}
          {requests.length > 0 && <RequestsCard requests={requests} onLink={setLink} />}
          <Card>
            <CardHeader
              title="People"
              description="Revoking takes one admin. Granting a role that approves takes two people."
            >
              {manages && <InviteDialog onLink={setLink} />}
            </CardHeader>
            <DataTable
              rows={people}
              keyOf={({ id }) => id}
              columns={[
                { label: "Person", cell: (member) => <Identity member={member} /> },
                {
                  label: "Roles",
                  layout: "max-sm:px-0",
                  cell: ({ roles, pendingRoles }) => <RoleBadges held={roles} pending={pendingRoles} />,
                },
                { label: "Clearance", layout: "max-sm:hidden", cell: ({ clearance }) => formatLabel(clearance) },
                {
                  label: "Joined",
                  layout: "max-lg:hidden",
                  className: "text-muted",
                  cell: ({ joinedAt }) => (joinedAt ? <Time value={joinedAt} show="date" /> : "Not yet"),
                },
                manages && {
                  label: "Actions",
                  heading: null,
                  layout: "w-0 pr-2! pl-0",
                  cell: (member) => <MemberMenu member={member} onLink={setLink} />,
                },
              ]}
            />
          </Card>
          {link && <LinkDialog link={link} onClose={() => setLink(undefined)} />}
        </div>
      )}
    </Loaded>
  );
}

function Identity({ member }: { member: Member }): ReactNode {
  const me = usePerson();
  return (
    <div className="flex items-center gap-2.5">
      <Avatar name={member.name} className="max-sm:hidden" />
      <div className="max-w-36 sm:max-w-64">
        <p className="flex items-center gap-1.5 font-medium">
          <span className="truncate">{member.name}</span>
          {member.id === me.id && <Badge tone="accent">You</Badge>}
          {!member.joinedAt && <Badge>Invited</Badge>}
        </p>
        <p className="truncate text-faint text-xs normal-nums">{member.email}</p>
      </div>
    </div>
  );
}
