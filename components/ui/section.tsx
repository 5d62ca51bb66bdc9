import type { ReactNode } from "react";

/** A part of a card, under a small heading. */
export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="grid min-w-0 grid-cols-1 content-start gap-1">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3 text-faint text-xs">
        <h3 className="font-medium">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
