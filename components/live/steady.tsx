"use client";

import { type ReactNode, useState } from "react";

interface SteadyProps<Data> {
  data: Data;
  /** What was asked for, such as filters or a page. The data for a new question is never held back. */
  answers?: unknown;
  className?: string;
  /** `isBehind` says that newer data is being held back. */
  children(data: Data, isBehind: boolean): ReactNode;
}

/** Holds live data still while a mouse is over it or the keyboard is in it, so that no row moves before a click. */
export function Steady<Data>({ data, answers, className, children }: SteadyProps<Data>): ReactNode {
  const [pointing, setPointing] = useState(false);
  const [focused, setFocused] = useState(false);
  const question = JSON.stringify(answers);
  const [shown, show] = useState({ data, question });
  if (shown.question !== question || (shown.data !== data && !pointing && !focused)) show({ data, question });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only watches what its rows receive.
    <div
      className={className}
      onPointerMove={({ pointerType }) => setPointing(pointerType === "mouse")}
      onPointerLeave={() => setPointing(false)}
      onFocus={({ target }) => setFocused(target.matches(":focus-visible"))}
      onBlur={() => setFocused(false)}
    >
      {children(shown.data, shown.data !== data)}
    </div>
  );
}
