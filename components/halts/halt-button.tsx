"use client";

import { useMutation } from "@tanstack/react-query";
import { OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { describeScope } from "@/server/governance/controls/scope";
import { HaltForm } from "./halt-form";
import { HaltReport } from "./halt-report";

/** The kill switch. It needs neither the live stream nor any query to have loaded. */
export function HaltButton(): ReactNode {
  const impose = useMutation(useTRPC().halts.impose.mutationOptions());
  if (!useCan("halt")) return null;
  return (
    <Dialog
      title="Halt trading"
      description="No new order is sent, waiting trades are voided and working orders are cancelled. Positions stay. Resuming takes a reason and a second person."
      trigger={
        <Button variant="danger" onClick={impose.reset}>
          <OctagonX /> Halt
        </Button>
      }
    >
      {impose.data ? (
        <div className="grid gap-3">
          <Notice tone="positive">
            {describeScope(impose.data)}
            {impose.data.wasInForce && ", as it was already"}.
          </Notice>
          <HaltReport control={impose.data.id} />
        </div>
      ) : (
        <HaltForm onSubmit={impose.mutate} pending={impose.isPending} error={impose.error} />
      )}
    </Dialog>
  );
}
