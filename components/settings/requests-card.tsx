"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import type { OpenRequest } from "@/server/auth/directory";
import type { IssuedLink } from "./link-dialog";

type OnLink = (link: IssuedLink) => void;

export function RequestsCard({ requests, onLink }: { requests: OpenRequest[]; onLink: OnLink }): ReactNode {
  return (
    <Card>
      <CardHeader
        title="Waiting for a second person"
        description="Before you countersign, ask the person named whether the account is in their hands."
      />
      <ul className="divide-y">
        {requests.map((request) => (
          <RequestRow key={request.id} request={request} onLink={onLink} />
        ))}
      </ul>
    </Card>
  );
}

function RequestRow({ request, onLink }: { request: OpenRequest; onLink: OnLink }): ReactNode {
  const { id, person, wants, requestedBy, requestedAt } = request;
  const trpc = useTRPC();
  const mine = usePerson().id === requestedBy.id;
  const answers = useCan("people.approve");
  const decline = useMutation(trpc.people.decline.mutationOptions({ onError: toastError }));
  const countersign = useMutation(
    trpc.people.countersign.mutationOptions({
      onError: toastError,
      onSuccess: (link) =>
        link ? onLink({ ...link, name: person.name }) : toast.success(`${person.name} now holds the ${wants} role.`),
    }),
  );
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-64 break-words">
        <p className="font-medium">
          {wants === "reset" ? "Reset the password of" : `Grant the ${wants} role to`} {person.name}{" "}
          <span className="font-normal text-muted">({person.email})</span>
        </p>
        <p className="text-faint text-xs">
          Asked by {mine ? "you" : requestedBy.name} on <Time value={requestedAt} />
          {!person.joinedAt && ". It waits until they accept the invitation."}
        </p>
      </div>
      {answers && (
        <Button pending={decline.isPending} onClick={() => decline.mutate({ request: id })}>
          {mine ? "Withdraw" : "Decline"}
        </Button>
      )}
      {answers && !mine && person.joinedAt && (
        <Button variant="primary" pending={countersign.isPending} onClick={() => countersign.mutate({ request: id })}>
          Countersign
        </Button>
      )}
    </li>
  );
}
