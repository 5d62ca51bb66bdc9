"use client";

import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import type { Listed } from "@/server/api/approvals/lists";
import { ReasonDialog } from "./reason-dialog";

/** The dialog keeps the requests that it opened with, so that none which arrives meanwhile is rejected unseen. */
export function BulkReject({ requests }: { requests: Listed[] }): ReactNode {
  const [chosen, setChosen] = useState<Listed[] | null>(null);
  const reject = useMutation(
    useTRPC().approvals.rejectMany.mutationOptions({
      onSuccess({ rejected, refusals }) {
        setChosen(null);
        if (refusals.length === 0) toast.success(`Rejected ${rejected}`);
        else
          toast.error(`Rejected ${rejected} of ${rejected + refusals.length}`, {
            description: refusals.slice(0, 3).join(" "),
          });
      },
    }),
  );
  return (
    <>
      {requests.length > 0 && (
        <Button size="sm" onClick={() => setChosen(requests)}>
          Reject {requests.length}…
        </Button>
      )}
      {chosen && (
        <ReasonDialog
          title={`Reject ${formatCount(chosen.length, "request")}`}
          description="The same reason is recorded on each."
          action="Reject"
          sending={reject}
          onSubmit={({ reason }) => reject.mutate({ reason, requests: chosen.map(({ id, hash }) => ({ id, hash })) })}
          onClose={() => setChosen(null)}
        />
      )}
    </>
  );
}
