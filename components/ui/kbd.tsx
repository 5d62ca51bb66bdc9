import type { ReactNode } from "react";

/** A keyboard shortcut, in the colour of the text around it. Touch screens do not show it. */
export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-flex pointer-coarse:hidden h-4.5 min-w-4.5 items-center justify-center rounded border border-current/30 px-1 font-sans text-[11px]">
      {children}
    </kbd>
  );
}
