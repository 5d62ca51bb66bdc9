"use client";

import { type ReactNode, useState } from "react";

interface SteadyProps<Data> {
  data: Data;
  className?: string;
  /** `isBehind` says that newer data is being held back. */
  children(data: Data, isBehind: boolean): ReactNode;
}

/** Holds live data still while a mouse is over it or the keyboard is in it, so that no row moves before a click. */
export function Steady<Data>({ data, className, children }: SteadyProps<Data>): ReactNode {
  const [pointing, setPointing] = useState(false);
  const [focused, setFocused] = useState(false);
  const [shown, show] = useState(data);
  if (shown !== data && !pointing && !focused) show(data);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only watches what its rows receive.
    <div
      className={className}
      onPointerMove={({ pointerType }) => setPointing(pointerType === "mouse")}
      onPointerLeave={() => setPointing(false)}
      onFocus={({ target }) => setFocused(target.matches(":focus-visible"))}
      onBlur={() => setFocused(false)}
    >
      {children(shown, shown !== data)}
    </div>
  );
}
