import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

/** Steps in order, which wrap on a narrow screen. */
export function Chain({ links }: { links: { key: string | number; content: ReactNode }[] }): ReactNode {
  return (
    <ol className="flex flex-wrap items-start gap-1">
      {links.map(({ key, content }, index) => (
        <li key={key} className="flex items-start gap-1">
          {index > 0 && <ChevronRight className="mt-0.5 size-4 shrink-0 text-faint" />}
          {content}
        </li>
      ))}
    </ol>
  );
}
