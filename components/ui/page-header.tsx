import type { ReactNode } from "react";

interface PageHeaderProps {
  title: ReactNode;
  /** The question that the page answers, or the answer itself. */
  description?: ReactNode;
  /** Controls, shown on the right. */
  children?: ReactNode;
}

export function PageHeader({ title, description, children }: PageHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
      <div className="min-w-0">
        <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
        {description && <p className="mt-1 text-muted">{description}</p>}
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </header>
  );
}
