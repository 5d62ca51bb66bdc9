"use client";

import { useMutation } from "@tanstack/react-query";
import { Signature } from "lucide-react";
import type { ReactNode } from "react";
import { JobProgress } from "@/components/jobs/job-progress";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Cell, HeadCell, Row, Table } from "@/components/ui/table";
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

const WIDE = "max-lg:hidden";

export const isVerifying = ({ job }: LogListing): boolean => job !== null && !job.endedAt;

/** Those whose verification runs or could not, and the next that waits if none runs. The rest only spin in their rows. */
function inHand(logs: LogListing[]): LogListing[] {
  const inState = (state: string): LogListing[] => logs.filter(({ job }) => job?.state === state);
  const running = inState("running");
  return [...inState("failed"), ...(running.length > 0 ? running : inState("queued").slice(0, 1))];
}

interface LogsCardProps {
  logs: LogListing[];
  drain: string | null;
  selected: string;
}

export function LogsCard({ logs, drain, selected }: LogsCardProps): ReactNode {
  const drainProblems = [...new Set(logs.flatMap((log) => log.drain?.problem ?? []))];
  const notes = [
    ...logs.flatMap(({ name, finding }) =>
      finding ? (
        <Notice key={`finding ${name}`} tone="negative">
          <strong>
            {logLabel(name)} fails at {finding.where}.
          </strong>{" "}
          {finding.problem}
        </Notice>
      ) : (
        []
      ),
    ),
    ...drainProblems.map((problem) => (
      <Notice key={problem} tone="warning">
        The drain is stopped, and keeps trying. {problem}
      </Notice>
    )),
    ...inHand(logs).map(({ name, job }) => (
      <JobProgress key={name} job={job ?? undefined} label={`Verifying ${logLabel(name)}`} unit="entries" />
    )),
  ];
  return (
    <Card>
      <CardHeader
        title="Logs"
        description={
          drain ? (
            <span className="break-all">Copied to write-once storage at {drain}</span>
          ) : (
            "No copy is kept in write-once storage. Set COUNTERSIGN_DRAIN to keep one."
          )
        }
      />
      <div className="max-h-80 overflow-y-auto">
        <Table aria-label="Logs">
          <thead>
            <tr>
              <HeadCell>Log</HeadCell>
              <HeadCell>State</HeadCell>
              <HeadCell numeric>Entries</HeadCell>
              <HeadCell numeric>Not yet signed</HeadCell>
              {drain && <HeadCell>Drain</HeadCell>}
              <HeadCell className={WIDE}>Last checkpoint</HeadCell>
              <HeadCell className={WIDE}>Last verified</HeadCell>
              <HeadCell>
                <span className="sr-only">Actions</span>
              </HeadCell>
            </tr>
          </thead>
          <tbody>
            {logs.map((log) => (
              <LogRow key={log.name} log={log} hasDrain={drain !== null} isSelected={log.name === selected} />
            ))}
          </tbody>
        </Table>
      </div>
      {notes.length > 0 && <div className="grid gap-3 border-t p-4">{notes}</div>}
    </Card>
  );
}

function LogRow({ log, hasDrain, isSelected }: { log: LogListing; hasDrain: boolean; isSelected: boolean }): ReactNode {
  const { name, size, state, checkpoint, verified, drain } = log;
  const [, setAddress] = useAuditAddress();
  const verify = useMutation(useTRPC().audit.verify.mutationOptions({ onError: toastError }));
  return (
    <Row className={cn(isSelected && "bg-accent-soft/60 hover:bg-accent-soft/60")}>
      <Cell>
        <button
          type="button"
          aria-current={isSelected}
          className="link font-medium"
          onClick={() => setAddress({ ...NO_FILTERS, log: name })}
        >
          {logLabel(name)}
        </button>
      </Cell>
      <Cell>{STATES[state]}</Cell>
      <Cell numeric>{formatNumber(size)}</Cell>
      <Cell numeric>{formatNumber(Math.max(0, size - (checkpoint?.size ?? 0)))}</Cell>
      {hasDrain && (
        <Cell className={cn(drain?.problem ? "text-warning" : "text-muted")}>
          {drain?.behind === 0 && "Up to date"}
          {drain?.since && (
            <>
              {formatNumber(drain.behind)} behind, since{" "}
              <Time value={drain.since} show={drain.problem ? "both" : "time"} />
            </>
          )}
        </Cell>
      )}
      <Cell className={cn(WIDE, "text-muted")}>
        {checkpoint?.signedAt ? <Time value={checkpoint.signedAt} /> : "None"}
      </Cell>
      <Cell className={cn(WIDE, "text-muted")}>
        {verified?.at ? (
          <>
            <Time value={verified.at} />
            {!verified.finding && verified.entries < size && `, ${formatNumber(size - verified.entries)} added since`}
          </>
        ) : (
          "Never"
        )}
      </Cell>
      <Cell className="py-1 text-right">
        <Button
          size="sm"
          aria-label={`Verify ${logLabel(name)}`}
          pending={verify.isPending || isVerifying(log)}
          onClick={() => verify.mutate({ log: name })}
        >
          Verify
        </Button>
      </Cell>
    </Row>
  );
}
