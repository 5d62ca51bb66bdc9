"use client";

import { useQuery } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { DecisionLink } from "@/components/decisions/decision-link";
import { useTRPC } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { formatLabel, formatNumber } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { Tone } from "@/components/ui/tone";
import type { StoppedOrder } from "@/server/orchestrator/halt-report";

/** It polls, since it must also work while the live stream is down. */
const POLL_MS = 1_000;

const ENDS: Record<StoppedOrder["end"], { label: string; tone: Tone }> = {
  voided: { label: "Voided in the queue", tone: "neutral" },
  cancelled: { label: "Cancelled", tone: "neutral" },
  cancelling: { label: "Cancelling", tone: "info" },
  filled: { label: "Filled first", tone: "warning" },
};

function Stopped({ desk, decision, side, quantity, symbol, end, filled }: StoppedOrder): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-2 px-3 py-1.5">
      <Dialog.Close asChild>
        <DecisionLink id={decision}>
          {formatLabel(side)} {formatNumber(quantity)} {symbol}
        </DecisionLink>
      </Dialog.Close>
      <span className="mr-auto text-muted text-xs">on {desk}</span>
      {end !== "filled" && filled !== "0" && <Badge tone="warning">{formatNumber(filled)} filled first</Badge>}
      <Badge tone={ENDS[end].tone}>{ENDS[end].label}</Badge>
    </li>
  );
}

/** For use inside a dialog. */
export function HaltReport({ control }: { control: string }): ReactNode {
  const report = useQuery(
    useTRPC().halts.report.queryOptions({ id: control }, { refetchInterval: POLL_MS, staleTime: 0 }),
  );
  return (
    <Loaded query={report}>
      {({ orders, pending, withheld }) => (
        <section aria-label="What it stopped" className="grid gap-2">
          {pending.map(({ desk, running }) => (
            <Notice key={desk} tone={running ? "info" : "warning"}>
              {running
                ? `${desk} is cancelling its orders.`
                : `${desk} is not running. It will cancel its orders as soon as it starts.`}
            </Notice>
          ))}
          {orders.length > 0 && (
            <ul className="max-h-64 divide-y overflow-y-auto rounded-md border">
              {orders.map((order) => (
                <Stopped key={order.id} {...order} />
              ))}
            </ul>
          )}
          {withheld > 0 && <p className="text-muted">Orders above your clearance: {withheld}.</p>}
          {orders.length + pending.length + withheld === 0 && (
            <p className="text-muted">No order was waiting or working.</p>
          )}
        </section>
      )}
    </Loaded>
  );
}
