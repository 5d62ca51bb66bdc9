"use client";

import { useMutation } from "@tanstack/react-query";
import { Signature } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { DataTable } from "@/components/ui/data-table";
import { formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import { toastError } from "@/components/ui/toaster";
import type { LogListing } from "@/server/api/audit/logs";
import { logLabel } from "./log-name";
import { NO_FILTERS, useAuditAddress } from "./use-audit-address";

const STATES: Record<LogListing["state"], ReactNode> = {
  failed: <Badge tone="negative">Failed</Badge>,
  unanchored: <Badge tone="warning">Unanchored</Badge>,
  signed: <Badge icon={Signature}>Signed</Badge>,
  verified: <Badge tone="positive">Verified</Badge>,
};

const IF_ROOM = { layout: "max-lg:hidden", className: "text-muted" };

export const isVerifying = ({ job }: LogListing): boolean => job !== null && !job.endedAt;

function DrainState({ drain }: LogListing): ReactNode {
  return (
    <span className={drain?.problem ? "text-warning" : "text-muted"}>
      {drain?.behind === 0 && "Up to date"}
      {drain?.since && (
        <>
          {formatNumber(drain.behind)} behind, since <Time value={drain.since} show={drain.problem ? "both" : "time"} />
        </>
      )}
    </span>
  );
}

function LastVerified({ verified, size }: LogListing): ReactNode {
  if (!verified?.at) return "Never";
  return (
    <>
      <Time value={verified.at} />
      {!verified.finding && verified.entries < size && `, ${formatNumber(size - verified.entries)} added since`}
    </>
  );
}

function VerifyButton({ log }: { log: LogListing }): ReactNode {
  const verify = useMutation(useTRPC().audit.verify.mutationOptions({ onError: toastError }));
  return (
    <Button
      size="sm"
      aria-label={`Verify ${logLabel(log.name)}`}
      pending={verify.isPending || isVerifying(log)}
      onClick={() => verify.mutate({ log: log.name })}
    >
      Verify
    </Button>
  );
}

interface LogsTableProps {
  logs: LogListing[];
  hasDrain: boolean;
  selected: string;
}

export function LogsTable({ logs, hasDrain, selected }: LogsTableProps): ReactNode {
  const [, setAddress] = useAuditAddress();
  return (
    <DataTable
      label="Logs"
      rows={logs}
      keyOf={({ name }) => name}
      rowProps={({ name }) => ({ className: cn(name === selected && "bg-accent-soft/60 hover:bg-accent-soft/60") })}
      columns={[
        {
          label: "Log",
          cell: ({ name }) => (
            <button
              type="button"
              aria-current={name === selected}
              className="link font-medium"
              onClick={() => setAddress({ ...NO_FILTERS, log: name })}
            >
              {logLabel(name)}
            </button>
          ),
        },
        { label: "State", cell: ({ state }) => STATES[state] },
        { label: "Entries", numeric: true, cell: ({ size }) => formatNumber(size) },
        {
          label: "Not yet signed",
          numeric: true,
          layout: "max-sm:hidden",
          cell: ({ size, checkpoint }) => formatNumber(Math.max(0, size - (checkpoint?.size ?? 0))),
        },
        hasDrain && { label: "Drain", cell: DrainState },
        {
          label: "Last checkpoint",
          ...IF_ROOM,
          cell: ({ checkpoint }) => (checkpoint?.signedAt ? <Time value={checkpoint.signedAt} /> : "None"),
        },
        { label: "Last verified", ...IF_ROOM, cell: LastVerified },
        { label: "Actions", heading: null, className: "py-1 text-right", cell: (log) => <VerifyButton log={log} /> },
      ]}
    />
  );
}
