import { keepPreviousData } from "@tanstack/react-query";
import { type CSSProperties, type ReactNode, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Field, optionsOf, Select } from "@/components/ui/field";
import { formatLabel } from "@/components/ui/format";
import { Notice } from "@/components/ui/notice";
import { Slider } from "@/components/ui/slider";
import type { Tone } from "@/components/ui/tone";

/** The same input gives the same result, and the last result stays in sight until the next has come. */
export const REPEATABLE = { placeholderData: keepPreviousData, staleTime: Infinity };

export function useTrial<Trial extends object>(initial: Trial): [Trial, (change: Partial<Trial>) => void] {
  const [trial, setTrial] = useState(initial);
  return [trial, (change) => setTrial((before) => ({ ...before, ...change }))];
}

/** For an element of the class `in-turn`. */
export function turn(index: number): CSSProperties {
  return { "--turn": index } as CSSProperties;
}

export function Controls({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return <div className={cn("grid items-end gap-x-6 gap-y-3 p-4", className)}>{children}</div>;
}

export function Stage({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid min-h-72 grid-cols-1 content-start gap-4 border-t bg-canvas p-4">{children}</div>;
}

/** The result in a sentence. It is no alert, even when it is bad news: the reader asked for it. */
export function Outcome({ tone, title, children }: { tone: Tone; title: string; children: ReactNode }): ReactNode {
  return (
    <Notice role="status" tone={tone}>
      <b className="font-semibold">{title}</b> {children}
    </Notice>
  );
}

export function Caption({ children }: { children: ReactNode }): ReactNode {
  return <h3 className="mb-1.5 font-semibold text-[11px] text-faint uppercase tracking-wider">{children}</h3>;
}

interface ChoiceProps<Value> {
  label: string;
  options: readonly Value[];
  value: Value;
  nameOf?(value: Value): string;
  onChange(value: Value): void;
}

export function Choice<Value extends string | number>({
  label,
  options,
  value,
  nameOf = (option) => formatLabel(String(option)),
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <Field label={label}>
      <Select value={value} onChange={({ target }) => onChange(options[target.selectedIndex] ?? value)}>
        {optionsOf(options, nameOf)}
      </Select>
    </Field>
  );
}

interface DialProps {
  label: string;
  /** Tells it from other dials with the same label. */
  owner?: string;
  value: number;
  text: string;
  min?: number;
  max?: number;
  onChange(value: number): void;
}

export function Dial({ label, owner, text, min = 0, max = 1, ...slider }: DialProps): ReactNode {
  return (
    <div>
      <p className="flex justify-between gap-2">
        <span className="font-medium">{label}</span>
        <span className="text-muted tabular-nums">{text}</span>
      </p>
      <Slider
        min={min}
        max={max}
        {...slider}
        step={0.01}
        label={owner ? `${owner}: ${label}` : label}
        valueText={text}
      />
    </div>
  );
}
