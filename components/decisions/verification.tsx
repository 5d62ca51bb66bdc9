"use client";

import { useQuery } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import type { Verification } from "@/server/observability/replay/verify";

function Finding({ verification }: { verification: Verification }): ReactNode {
  if (!verification.match) {
    const { event, step, message } = verification.difference;
    return (
      <Notice tone="negative">
        <b>First difference: {step.toLowerCase()}</b>, at{" "}
        <Link href={`/decisions/${event}`} className="underline">
          {event}
        </Link>
        . {message}
      </Notice>
    );
  }
  const { steps } = verification;
  if (steps.length === 0) return <Notice>This decision has no step that can be worked out again.</Notice>;
  return (
    <Notice tone="positive">
      <b>It matches.</b> {formatCount(steps.flatMap(({ events }) => events).length, "event")} worked out again from the
      recorded inputs: {steps.map(({ step }) => step.toLowerCase()).join(", ")}.
    </Notice>
  );
}

/** The button and its finding go in different places on the page. Each click verifies afresh. */
export function useVerification(id: string): { button: ReactNode; finding: ReactNode } {
  const { data, error, isFetching, refetch } = useQuery(
    useTRPC().decisions.verify.queryOptions({ id }, { enabled: false, gcTime: 0 }),
  );
  return {
    button: (
      <Button pending={isFetching} onClick={() => refetch()}>
        {!isFetching && <ShieldCheck />} Verify
      </Button>
    ),
    finding: error ? <Notice tone="warning">{error.message}</Notice> : data && <Finding verification={data} />,
  };
}
