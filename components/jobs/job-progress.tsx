"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useCan, usePerson } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { toastError } from "@/components/ui/toaster";
import type { Job } from "@/server/orchestrator/jobs/jobs";

interface JobProgressProps {
  job: Job | undefined;
  /** What is being done, such as "Verifying the log". */
  label: string;
  /** What is counted, such as "entries". */
  unit: string;
}

function describe({ state, stopping, progress }: Job, unit: string): string {
  if (stopping) return "Stopping…";
  if (state === "queued") return "Waiting for a worker…";
  if (!progress) return "Starting…";
  const count = `${formatNumber(progress.done)} of ${formatNumber(progress.total)} ${unit}`;
  return progress.note ? `${count} · ${progress.note}` : count;
}

/** A job's progress with its Cancel button, or why it ended early. A job that is done shows nothing. */
export function JobProgress({ job, label, unit }: JobProgressProps): ReactNode {
  const cancel = useMutation(useTRPC().jobs.cancel.mutationOptions({ onError: toastError }));
  const isOperator = useCan("operate");
  const me = usePerson();
  if (!job || job.state === "done") return null;
  if (job.state === "failed") return <Notice tone="negative">{job.error}</Notice>;
  if (job.state === "cancelled") return <Notice tone="info">Cancelled before it finished.</Notice>;

  const { id, progress } = job;
  return (
    <div className="flex items-end gap-4">
      <div className="grid min-w-0 flex-1 gap-2">
        <p className="flex flex-wrap items-baseline justify-between gap-x-4">
          <span className="font-medium">{label}</span>
          <span className="text-muted text-xs tabular-nums">{describe(job, unit)}</span>
        </p>
        <ProgressBar label={label} share={progress?.total ? progress.done / progress.total : undefined} />
      </div>
      {(isOperator || job.startedBy === me.id) && (
        <Button pending={cancel.isPending || job.stopping} onClick={() => cancel.mutate({ id })}>
          Cancel
        </Button>
      )}
    </div>
  );
}
