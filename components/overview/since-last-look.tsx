"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { Gain } from "@/components/desks/gain";
import { liveOn } from "@/components/live/live-on";
import { useTRPC, useTRPCClient } from "@/components/trpc/client";
import { Badge } from "@/components/ui/badge";
import { formatCount, formatNumber } from "@/components/ui/format";
import { Time } from "@/components/ui/time";
import type { Tone } from "@/components/ui/tone";
import type { Changes } from "@/server/orchestrator/views/visits";

const LOOK_EVERY_MS = 15_000;

const NOTABLE: [keyof Changes["counts"], Tone, (count: number) => string][] = [
  ["incidents", "negative", (count) => formatCount(count, "incident")],
  ["halts", "negative", (count) => formatCount(count, "halt")],
  ["expired", "warning", (count) => `${formatCount(count, "request")} lapsed`],
  ["denied", "warning", (count) => `${formatNumber(count)} denied`],
  ["modes", "info", (count) => formatCount(count, "mode change")],
  ["policies", "info", (count) => formatCount(count, "policy change")],
  ["escalated", "neutral", (count) => `${formatNumber(count)} escalated`],
  ["fills", "neutral", (count) => formatCount(count, "fill")],
];

/** Tells the server that this person is looking. Not a mutation of the cache's, each of which reads the whole page again. */
function useLooking(desk: string): void {
  const client = useTRPCClient();
  useEffect(() => {
    const look = (): void => void (document.hidden || client.desks.look.mutate({ desk }).catch(() => {}));
    look();
    const timer = setInterval(look, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [client, desk]);
}

function Summary({ nav, counts }: Changes): ReactNode {
  if (Object.values(counts).every((count) => count === 0)) return <p className="text-muted">Nothing has changed.</p>;
  return (
    <>
      <p>
        NAV <Gain dollars={nav} className="font-medium" />{" "}
        <span className="text-muted">
          over {formatCount(counts.days, "trading day")} and {formatCount(counts.decisions, "decision")}
        </span>
      </p>
      <p className="mt-1 flex flex-wrap gap-1.5 empty:hidden">
        {NOTABLE.filter(([name]) => counts[name] > 0).map(([name, tone, say]) => (
          <Badge key={name} tone={tone}>
            {say(counts[name])}
          </Badge>
        ))}
      </p>
    </>
  );
}

export function SinceLastLook({ desk }: { desk: string }): ReactNode {
  const { data: changes, error } = useQuery(useTRPC().desks.sinceLastLook.queryOptions({ desk }, liveOn(desk)));
  useLooking(desk);
  return (
    <section aria-label="Since you last looked" className="grid content-start gap-0.5 p-4 max-lg:border-t lg:border-l">
      <h2 className="flex flex-wrap items-baseline justify-between gap-x-3 font-semibold">
        Since you last looked
        {changes && <Time value={changes.since} className="font-normal text-faint text-xs" />}
      </h2>
      {changes && <Summary {...changes} />}
      {changes === null && <p className="text-muted">From your next visit, this shows what changed.</p>}
      {changes === undefined && <p className="text-muted">{error?.message ?? "Loading…"}</p>}
    </section>
  );
}
