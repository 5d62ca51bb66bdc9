"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Avatar } from "@/components/ui/avatar";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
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
            <Table>
              <thead>
                <tr>
                  <HeadCell>Person</HeadCell>
                  <HeadCell>Roles</HeadCell>
                  <HeadCell className="max-sm:hidden">Clearance</HeadCell>
                  <HeadCell className="max-lg:hidden">Joined</HeadCell>
                  <HeadCell className="w-0 max-sm:px-0!">
                    <span className="sr-only">Actions</span>
                  </HeadCell>
                </tr>
              </thead>
              <tbody>
                {people.map((member) => (
                  <MemberRow key={member.id} member={member}>
                    {manages && <MemberMenu member={member} onLink={setLink} />}
                  </MemberRow>
                ))}
              </tbody>
            </Table>
          </Card>
          {link && <LinkDialog link={link} onClose={() => setLink(undefined)} />}
        </div>
      )}
    </Loaded>
  );
}

function MemberRow({ member, children }: { member: Member; children: ReactNode }): ReactNode {
  const me = usePerson();
  return (
    <Row>
      <Cell>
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
      </Cell>
      <Cell className="max-sm:px-0">
        <RoleBadges held={member.roles} pending={member.pendingRoles} />
      </Cell>
      <Cell className="max-sm:hidden">{formatLabel(member.clearance)}</Cell>
      <Cell className="text-muted max-lg:hidden">
        {member.joinedAt ? <Time value={member.joinedAt} show="date" /> : "Not yet"}
      </Cell>
      <Cell className="pr-2! pl-0">{children}</Cell>
    </Row>
  );
}
