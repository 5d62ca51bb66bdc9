"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, Eraser, Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Loaded } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import type { Subject } from "@/server/auth/erasure/subjects";
import { EraseDialog, HoldDialog } from "./erasure-dialogs";

export function ErasureTab({ hasDrain }: { hasDrain: boolean }): ReactNode {
  const subjects = useQuery(useTRPC().erasure.subjects.queryOptions(undefined, { refetchInterval: 5_000 }));
  return (
    <Card>
      <CardHeader
        title="People in the record"
        description="Each person's name, address and comments are encrypted with a key of their own. Destroying it erases them, and leaves every proof valid."
      />
      <Loaded query={subjects}>
        {(all) => (
          <ul aria-label="People in the record" className="divide-y">
            {all.map((subject) => (
              <li key={subject.id} className="flex flex-wrap items-center gap-2 px-4 py-3">
                {subject.erasure?.erasedAt ? (
                  <Erased subject={subject} hasDrain={hasDrain} />
                ) : (
                  <Present subject={subject} />
                )}
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

const WHO = "min-w-0 flex-1 basis-64 [overflow-wrap:anywhere]";

function Erased({ subject: { id, erasure }, hasDrain }: { subject: Subject; hasDrain: boolean }): ReactNode {
  return (
    <>
      <div className={WHO}>
        <p className="flex flex-wrap items-center gap-2">
          <Badge icon={Eraser}>Erased</Badge> <span className="font-mono text-muted text-xs">{id}</span>
        </p>
        <p className="mt-0.5 text-faint text-xs">
          On {erasure?.erasedAt && <Time value={erasure.erasedAt} />}, as {erasure?.by} asked.
          {hasDrain && (erasure?.listed ? " Listed in the drain." : " Not listed in the drain yet.")}
        </p>
      </div>
      <Button asChild>
        <a download href={`/api/audit/receipts/${id}`}>
          <Download /> Receipt
        </a>
      </Button>
    </>
  );
}

function Present({ subject }: { subject: Subject }): ReactNode {
  const { id: person, name, email, removed, hold, erasure } = subject;
  const trpc = useTRPC();
  const [dialog, setDialog] = useState<"erase" | "hold">();
  const close = (): void => setDialog(undefined);
  const isMine = usePerson().id === erasure?.byId;
  const mayHold = useCan("legal-hold");
  const decline = useMutation(trpc.erasure.decline.mutationOptions({ onError: toastError }));
  const release = useMutation(trpc.erasure.release.mutationOptions({ onError: toastError }));
  return (
    <>
      <div className={WHO}>
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{name}</span> <span className="text-muted">{email}</span>
          {removed && <Badge>Removed</Badge>}
          {hold && (
            <Badge tone="warning" icon={Scale}>
              Legal hold
            </Badge>
          )}
          {erasure && <Badge tone="info">Waits for a second person</Badge>}
        </p>
        {hold && (
          <p className="mt-0.5 text-faint text-xs">
            Held by {hold.by} since <Time value={hold.at} />: {hold.reason}
          </p>
        )}
        {erasure && (
          <p className="mt-0.5 text-faint text-xs">
            Erasure asked for by {isMine ? "you" : erasure.by} on <Time value={erasure.at} />
          </p>
        )}
      </div>
      {mayHold && (
        <Button
          variant="ghost"
          pending={release.isPending}
          onClick={() => (hold ? release.mutate({ person }) : setDialog("hold"))}
        >
          {hold ? "Lift hold" : "Place hold"}
        </Button>
      )}
      {erasure && (
        <Button pending={decline.isPending} onClick={() => decline.mutate({ person })}>
          {isMine ? "Withdraw" : "Decline"}
        </Button>
      )}
      {!isMine && (
        <Button variant={erasure ? "primary" : "secondary"} onClick={() => setDialog("erase")}>
          {erasure ? "Review" : "Erase…"}
        </Button>
      )}
      {dialog === "erase" && <EraseDialog subject={subject} onClose={close} />}
      {dialog === "hold" && <HoldDialog subject={subject} onClose={close} />}
    </>
  );
}
