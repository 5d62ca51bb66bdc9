"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Card, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { InviteDialog } from "./invite-dialog";
import { type IssuedLink, LinkDialog } from "./link-dialog";
import { Members } from "./members";
import { RequestsCard } from "./requests-card";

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
            <Members people={people} onLink={setLink} />
          </Card>
          {link && <LinkDialog link={link} onClose={() => setLink(undefined)} />}
        </div>
      )}
    </Loaded>
  );
}
