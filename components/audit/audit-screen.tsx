"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { formatList } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { Tabs } from "@/components/ui/tabs";
import { toastError } from "@/components/ui/toaster";
import type { LogListing } from "@/server/api/audit/logs";
import { EntriesTab } from "./entries-tab";
import { ErasureTab } from "./erasure-tab";
import { ExaminerTab } from "./examiner-tab";
import { logLabel } from "./log-name";
import { LogsCard } from "./logs-card";
import { isVerifying } from "./logs-table";
import { useAuditAddress } from "./use-audit-address";

// Checkpoints and the drain move without a commit, so the live stream does not tell of them.
const POLL_MS = { verifying: 500, idle: 5_000 };

function headline(logs: LogListing[]): string {
  const named = (state: LogListing["state"]): string =>
    formatList(logs.filter((log) => log.state === state).map(({ name }) => logLabel(name)));
  if (named("failed")) return `The record cannot be trusted: verification fails for ${named("failed")}.`;
  if (named("unanchored"))
    return `No checkpoint has been signed for ${named("unanchored")} yet, so a rewrite would not show.`;
  if (named("signed")) return "Every log has a signed checkpoint. Verify reads the whole record against them.";
  return "Every log was intact when it was last verified.";
}

export function AuditScreen(): ReactNode {
  const trpc = useTRPC();
  const [address] = useAuditAddress();
  const mayErase = useCan("erase");
  const verify = useMutation(trpc.audit.verify.mutationOptions({ onError: toastError }));
  const status = useQuery(
    trpc.audit.logs.queryOptions(undefined, {
      refetchInterval: ({ state }) => (state.data?.logs.some(isVerifying) ? POLL_MS.verifying : POLL_MS.idle),
    }),
  );
  return (
    <div className="grid grid-cols-1 gap-5">
      <PageHeader title="Audit" description={status.data ? headline(status.data.logs) : "Is the record intact?"}>
        <Button variant="primary" pending={verify.isPending} onClick={() => verify.mutate({})}>
          <ShieldCheck /> Verify all
        </Button>
      </PageHeader>
      <Loaded query={status}>
        {({ logs, drain, vkey }) => {
          const name = address.log ?? (logs.find((log) => logLabel(log.name) === log.name) ?? logs[0])?.name ?? "";
          const log = logs.find((candidate) => candidate.name === name);
          const tabs = [
            { id: "entries", label: "Entries", content: <EntriesTab log={name} /> },
            { id: "examiner", label: "For an examiner", content: log && <ExaminerTab log={log} vkey={vkey} /> },
            ...(mayErase
              ? [{ id: "erasure", label: "Erasure", content: <ErasureTab hasDrain={drain !== null} /> }]
              : []),
          ];
          return (
            <>
              <LogsCard logs={logs} drain={drain} selected={name} />
              <Tabs label="Audit" tabs={tabs} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
