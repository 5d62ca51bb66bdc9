"use client";

import { useMutation } from "@tanstack/react-query";
import { Play } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Gain } from "@/components/desks/gain";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { formatCount, formatMoney, formatNumber, formatShare } from "@/components/ui/format";
import { toastError } from "@/components/ui/toaster";
import type { TraderView } from "@/server/orchestrator/runs/dashboard";
import { MindBadge } from "./badges";
import { costWords } from "./wording";

function RunNow({ desk }: { desk: string }): ReactNode {
  const router = useRouter();
  const start = useMutation(
    useTRPC().runs.start.mutationOptions({
      onSuccess: ({ id }) => router.push(`/runs/${id}`),
      onError: toastError,
    }),
  );
  return (
    <Button size="sm" aria-label={`Run now: ${desk}`} pending={start.isPending} onClick={() => start.mutate({ desk })}>
      {!start.isPending && <Play />} Run now
    </Button>
  );
}

function costOf({ dollars, unpriced }: TraderView): string {
  if (unpriced === 0) return costWords(dollars);
  return Number(dollars) > 0 ? `${costWords(dollars)}, and unknown for ${formatCount(unpriced, "run")}` : "Unknown";
}

export function TraderCard({
  trader,
  color,
  isPaper,
}: {
  trader: TraderView;
  color: string;
  isPaper: boolean;
}): ReactNode {
  const { desk, title, summary, nav, returns, holdings, completed, failed, traded, guarded, tripped, mind } = trader;
  const mayRun = useCan("operate") && isPaper;
  const facts = {
    Runs: `${formatNumber(completed + failed)} (${formatNumber(traded)} traded${failed > 0 ? `, ${formatNumber(failed)} failed` : ""})`,
    "Guardrail trips": guarded > 0 ? `${formatShare(tripped / guarded)} of ${formatCount(guarded, "run")}` : "–",
    "Model cost": costOf(trader),
  };
  return (
    <Card aria-label={desk} className="flex flex-col gap-3 p-4">
      <header>
        <h2 className="flex items-center gap-2 font-semibold">
          <span className="size-2.5 shrink-0 rounded-full" style={{ background: color }} />
          {title}
          <Link href={`/desks/${desk}`} prefetch={false} className="link ml-auto truncate font-normal text-xs">
            {desk}
          </Link>
        </h2>
        <p className="mt-1 min-h-10 text-muted text-xs leading-5">{summary}</p>
      </header>
      <p className="flex items-baseline gap-2 tabular-nums">
        <span className="font-semibold text-xl tracking-tight">{formatMoney(nav, { digits: 0 })}</span>
        <Gain share={returns.at(-1) ?? 0} />
      </p>
      <dl className="grid gap-1 text-xs tabular-nums">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name} className="flex justify-between gap-3">
            <dt className="shrink-0 text-faint">{name}</dt>
            <dd className="text-right">{value}</dd>
          </div>
        ))}
      </dl>
      <ul aria-label="Holdings" className="flex flex-wrap gap-1 border-t pt-3 text-xs tabular-nums">
        {holdings.map(({ symbol, weight }) => (
          <li key={symbol} className="rounded bg-subtle px-1.5 py-0.5">
            <span className="font-medium">{symbol}</span> <span className="text-muted">{formatShare(weight)}</span>
          </li>
        ))}
        {holdings.length === 0 && <li className="text-faint">All in cash</li>}
      </ul>
      <footer className="mt-auto flex flex-wrap items-center justify-between gap-2">
        {mind ? <MindBadge mind={mind} /> : <span />}
        {mayRun && <RunNow desk={desk} />}
      </footer>
    </Card>
  );
}
