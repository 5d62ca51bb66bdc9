"use client";

import type { ReactNode } from "react";
import { JobProgress } from "@/components/jobs/job-progress";
import { Card, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import type { LogListing } from "@/server/api/audit/logs";
import { logLabel } from "./log-name";
import { LogsTable } from "./logs-table";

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
        <LogsTable logs={logs} hasDrain={drain !== null} selected={selected} />
      </div>
      {notes.length > 0 && <div className="grid gap-3 border-t p-4">{notes}</div>}
    </Card>
  );
}
