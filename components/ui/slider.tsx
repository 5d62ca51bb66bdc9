"use client";

import { Slider as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface SliderProps extends Pick<Radix.SliderProps, "min" | "max" | "step" | "className"> {
  label: string;
  value: number;
  /** The value as a screen reader should say it. */
  valueText?: string;
  onChange(value: number): void;
}

export function Slider({ label, value, valueText, onChange, className, ...range }: SliderProps): ReactNode {
  return (
    <Radix.Root
      {...range}
      value={[value]}
      onValueChange={([moved = value]) => onChange(moved)}
      className={cn("relative flex h-5 cursor-pointer touch-none select-none items-center", className)}
    >
      <Radix.Track className="relative h-1 flex-1 rounded-full bg-line-strong">
        <Radix.Range className="absolute h-full rounded-full bg-accent-solid" />
      </Radix.Track>
      <Radix.Thumb
        aria-label={label}
        aria-valuetext={valueText}
        className="block size-3.5 rounded-full bg-accent shadow-xs"
      />
    </Radix.Root>
  );
}
