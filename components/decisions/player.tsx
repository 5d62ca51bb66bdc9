"use client";

import { Pause, Play, StepBack, StepForward } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { useHotkeys } from "react-hotkeys-hook";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/components/ui/format";
import { Slider } from "@/components/ui/slider";
import type { EventNode } from "@/server/observability/graph/nodes";

/** Keys are ignored in form controls, but nothing is typed into the view switch or the scrubber. */
export const PAGE_KEYS = { enableOnFormTags: ["radio", "slider"] } as const;

const DWELL_MS = 1_000;
const ROUTINE_DWELL_MS = 200;

interface PlayerProps {
  events: EventNode[];
  selected: number | null;
  onSelect(seq: number): void;
}

/** Moves the selection through the events in the order in which they happened. */
export function Player({ events, selected, onSelect }: PlayerProps): ReactNode {
  const [isPlaying, setPlaying] = useState(false);
  const index = events.findIndex(({ seq }) => seq === selected);
  const current = events[index];
  const isAtEnd = index === events.length - 1;
  if (isPlaying && (isAtEnd || !current)) setPlaying(false);

  function goTo(position: number): void {
    const event = events[position];
    if (event) onSelect(event.seq);
  }
  function stepTo(position: number): void {
    setPlaying(false);
    goTo(position);
  }
  function playOrPause(): void {
    if (!isPlaying && (isAtEnd || !current)) goTo(0);
    setPlaying(!isPlaying);
  }

  const advance = useEffectEvent(() => goTo(index + 1));
  useEffect(() => {
    if (!isPlaying || !current) return;
    const timer = setTimeout(advance, current.minor ? ROUTINE_DWELL_MS : DWELL_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, current]);
  useHotkeys("j", () => stepTo(index + 1), PAGE_KEYS);
  useHotkeys("k", () => stepTo(index - 1), PAGE_KEYS);

  return (
    <div className="flex min-w-64 flex-1 items-center">
      <Button
        variant="ghost"
        size="icon"
        aria-label="Previous event"
        title="Previous event (K)"
        disabled={index <= 0}
        onClick={() => stepTo(index - 1)}
      >
        <StepBack />
      </Button>
      <Button variant="ghost" size="icon" aria-label={isPlaying ? "Pause" : "Play"} onClick={playOrPause}>
        {isPlaying ? <Pause /> : <Play />}
      </Button>
      <Button
        variant="ghost"
        size="icon"
        aria-label="Next event"
        title="Next event (J)"
        disabled={isAtEnd}
        onClick={() => stepTo(index + 1)}
      >
        <StepForward />
      </Button>
      <Slider
        label="Event"
        valueText={current?.title}
        max={Math.max(1, events.length - 1)}
        value={Math.max(0, index)}
        onChange={stepTo}
        className="mx-2 min-w-0 flex-1"
      />
      <span className="min-w-16 whitespace-nowrap text-right text-muted text-xs tabular-nums">
        {current ? `${index + 1} of ${events.length}` : formatCount(events.length, "event")}
      </span>
    </div>
  );
}
