"use client";

import { Tooltip as Radix } from "radix-ui";
import type { ReactNode } from "react";

/** Explains its one child on hover and on focus. */
export function Tooltip({ content, children }: { content: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Radix.Root>
      <Radix.Trigger asChild>{children}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content sideOffset={6} collisionPadding={8} className="popover max-w-72 px-2 py-1 text-xs">
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
