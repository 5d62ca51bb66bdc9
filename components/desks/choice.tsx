"use client";

import { ToggleGroup } from "radix-ui";
import type { ReactNode } from "react";

interface ChoiceProps<Value extends string> {
  label: string;
  /** Each value's label. */
  options: Record<Value, string>;
  value: Value;
  onChange(value: NoInfer<Value>): void;
}

/** A few options side by side, of which one is on. */
export function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): ReactNode {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(next) => next && onChange(next as Value)}
      className="flex rounded-md bg-subtle p-0.5"
    >
      {Object.entries<string>(options).map(([option, text]) => (
        <ToggleGroup.Item
          key={option}
          value={option}
          className="h-6 flex-1 whitespace-nowrap rounded px-2.5 font-medium text-muted text-xs transition-colors hover:text-ink data-[state=on]:bg-surface data-[state=on]:text-ink data-[state=on]:shadow-xs"
        >
          {text}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}
