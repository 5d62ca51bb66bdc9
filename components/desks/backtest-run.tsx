"use client";

import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { JobProgress } from "@/components/jobs/job-progress";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatDate } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { toastError } from "@/components/ui/toaster";
import type { Desk } from "./desk";

/** A backtest's progress, or the way to continue one that stopped. */
export function BacktestRun({ desk: { name, kind, status, job, running, date } }: { desk: Desk }): ReactNode {
  const resume = useMutation(useTRPC().manageDesks.continueBacktest.mutationOptions({ onError: toastError }));
  const mayResume = useCan("operate");
  if (kind !== "backtest" || status === "finished") return null;
  if (job && !job.endedAt)
    return (
      <Card className="p-4">
        <JobProgress job={job} label="Running the backtest" unit="trading days" />
      </Card>
    );
  if (running) return <Notice>This backtest is being run from the command line.</Notice>;
  return (
    <Notice
      tone={job?.error ? "negative" : "warning"}
      action={
        mayResume && (
          <Button
            size="sm"
            className="-my-1 text-ink"
            pending={resume.isPending}
            onClick={() => resume.mutate({ desk: name })}
          >
            <Play /> Continue
          </Button>
        )
      }
    >
      This backtest stopped {date ? `at ${formatDate(date)}` : "before its first day"}. {job?.error}
    </Notice>
  );
}
