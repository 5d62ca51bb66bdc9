"use client";

import { useMutation, useQuery } from "@tanstack/react-query";
import { ArrowRight, CircleCheck, CircleHelp, CircleX, TriangleAlert } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useLive } from "@/components/live/live";
import { Steady } from "@/components/live/steady";
import { useHealth } from "@/components/live/use-health";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { Loaded } from "@/components/ui/states";
import { toastError } from "@/components/ui/toaster";
import { TONES } from "@/components/ui/tone";
import type { Attention, Concern } from "@/server/orchestrator/views/attention";

const ICONS = { positive: CircleCheck, warning: TriangleAlert, negative: CircleX, neutral: CircleHelp };

function headline(
  { concerns, desks }: Attention,
  isCurrent: boolean,
  isStopped: boolean,
): { tone: keyof typeof ICONS; text: string } {
  const [worst] = concerns;
  if (worst)
    return {
      tone: worst.tone,
      text: `${formatCount(concerns.length, "thing")} ${concerns.length === 1 ? "needs" : "need"} attention`,
    };
  if (isStopped) return { tone: "negative", text: "Nothing is trading" };
  // Old news of calm is no reason to be calm.
  if (!isCurrent) return { tone: "neutral", text: "The server is out of reach" };
  return desks === 0
    ? { tone: "neutral", text: "No desk is open" }
    : { tone: "positive", text: "All is well. Nothing needs you." };
}

function tally({ desks, halts, unknownOrders, incidents }: Attention): string {
  const some = (number: number, noun: string): string => (number ? formatCount(number, noun) : `no ${noun}s`);
  return `On ${formatCount(desks, "open desk")}: ${some(halts, "halt")}, ${some(unknownOrders, "unknown order")}, ${some(incidents, "open incident")}.`;
}

function ConcernRow({ tone, title, detail, link, incident }: Concern): ReactNode {
  const close = useMutation(useTRPC().manageDesks.closeIncident.mutationOptions({ onError: toastError }));
  const mayClose = useCan("operate");
  const Icon = ICONS[tone];
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-2 border-t px-4 py-2.5">
      <div className="flex min-w-0 flex-1 basis-64 gap-3">
        <Icon className={cn("mx-2.5 mt-0.5 size-4 shrink-0", tone === "negative" ? "text-negative" : "text-warning")} />
        <p className="min-w-0 break-words">
          <span className="font-medium">{title}</span>
          <span className="block text-muted text-xs leading-5">{detail}</span>
        </p>
      </div>
      <div className="flex gap-2 pl-12 empty:hidden">
        {incident && mayClose && (
          <Button size="sm" pending={close.isPending || close.isSuccess} onClick={() => close.mutate(incident)}>
            Resolve
          </Button>
        )}
        {link && (
          <Button asChild size="sm" variant={incident ? "secondary" : "primary"}>
            <Link href={link.href}>
              {link.label} <ArrowRight />
            </Link>
          </Button>
        )}
      </div>
    </li>
  );
}

/** Whether everything is all right, and what needs a person, over all open desks but backtests. */
export function Verdict(): ReactNode {
  // A desk whose writer has died commits nothing, so this also polls.
  const query = useQuery(
    useTRPC().desks.attention.queryOptions(undefined, { meta: { live: true }, refetchInterval: 10_000 }),
  );
  const { down } = useLive();
  const isStopped = useHealth().error !== undefined;
  return (
    <Loaded query={query}>
      {(attention) => {
        const { tone, text } = headline(attention, !down && !query.isError, isStopped);
        const Icon = ICONS[tone];
        return (
          <div>
            <div className="flex items-center gap-3 p-4">
              <span className={cn("grid size-9 shrink-0 place-items-center rounded-full", TONES[tone].colors)}>
                <Icon className="size-5" />
              </span>
              <div aria-live="polite">
                <h2 className="font-semibold text-base tracking-tight">{text}</h2>
                <p className="text-muted">{tally(attention)}</p>
              </div>
            </div>
            {/* Closing an incident lets go of the list, so that its row leaves. */}
            <Steady key={attention.incidents} data={attention.concerns}>
              {(concerns) => (
                <ul aria-label="What needs attention">
                  {concerns.map((concern) => (
                    <ConcernRow key={concern.id} {...concern} />
                  ))}
                </ul>
              )}
            </Steady>
          </div>
        );
      }}
    </Loaded>
  );
}
