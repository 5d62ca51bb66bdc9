"use client";

import { useMutation } from "@tanstack/react-query";
import { Pause, Play, StepForward } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useCan } from "@/components/shell/person";
import { useTRPC } from "@/components/trpc/client";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { optionsOf, Select } from "@/components/ui/field";
import { formatDate } from "@/components/ui/format";
import { toastError } from "@/components/ui/toaster";
import type { Desk } from "./desk";
import { describeClock, describePace } from "./desk-state";

const SECONDS_PER_DAY = [1, 5, 30, 60, 300, 1_800, 86_400];

export function ClockCard({ desk, clock }: { desk: Desk; clock: NonNullable<Desk["clock"]> }): ReactNode {
  const { manageDesks } = useTRPC();
  const set = useMutation(manageDesks.setClock.mutationOptions({ onError: toastError }));
  const step = useMutation(manageDesks.step.mutationOptions({ onError: toastError }));
  const mayOperate = useCan("operate");
  const { name, date, filling } = desk;
  const { paused, held, secondsPerDay } = clock;
  const paces = [...new Set([...SECONDS_PER_DAY, secondsPerDay])].sort((a, b) => a - b);
  return (
    <Card aria-label="Clock" className="flex flex-col justify-between gap-3 p-4">
      <div>
        <h2 className="font-semibold">Clock</h2>
        <p className="text-muted tabular-nums">
          {date && <span className="font-medium text-ink">{formatDate(date)} · </span>}
          {describeClock(desk)}
          {held && (
            <Link href="/approvals" className="link ml-2">
              Review
            </Link>
          )}
        </p>
      </div>
      <fieldset disabled={!mayOperate || filling !== null} className="flex flex-wrap gap-2">
        <Button className="w-22" onClick={() => set.mutate({ desk: name, paused: !paused })}>
          {paused ? <Play /> : <Pause />} {paused ? "Run" : "Pause"}
        </Button>
        <Button disabled={held} onClick={() => step.isPending || step.mutate({ desk: name })}>
          <StepForward /> Step a day
        </Button>
        <Select
          aria-label="Speed"
          value={secondsPerDay}
          onChange={({ target }) => set.mutate({ desk: name, secondsPerDay: Number(target.value) })}
        >
          {optionsOf(paces, describePace)}
        </Select>
      </fieldset>
    </Card>
  );
}
