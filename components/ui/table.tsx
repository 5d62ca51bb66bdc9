import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

/** Takes plain `thead` and `tbody` children, and scrolls sideways where it does not fit. */
export function Table({ className, ...props }: ComponentProps<"table">): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div tabIndex={0} className="relative overflow-x-auto -outline-offset-2">
      <table className={cn("w-full border-collapse text-left", className)} {...props} />
    </div>
  );
}

/** Positioned, so that a link can stretch over it. */
export function Row({ className, ...props }: ComponentProps<"tr">): ReactNode {
  return <tr className={cn("relative border-t transition-colors hover:bg-subtle/50", className)} {...props} />;
}

interface Figures {
  /** Aligns figures to the right. */
  numeric?: boolean;
}

const CELL = "whitespace-nowrap px-3 py-2 first:pl-4 last:pr-4";

export function HeadCell({ numeric, className, ...props }: ComponentProps<"th"> & Figures): ReactNode {
  const classes = cn(CELL, "font-medium text-faint text-xs", numeric && "text-right", className);
  return <th scope="col" className={classes} {...props} />;
}

export function Cell({ numeric, className, ...props }: ComponentProps<"td"> & Figures): ReactNode {
  return <td className={cn(CELL, numeric && "text-right", className)} {...props} />;
}
