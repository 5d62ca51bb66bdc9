import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

export function Card({ className, ...props }: ComponentProps<"section">): ReactNode {
  return <section className={cn("min-w-0 rounded-lg border bg-surface", className)} {...props} />;
}

interface CardHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  /** Controls, shown on the right. */
  children?: ReactNode;
}

export function CardHeader({ title, description, children }: CardHeaderProps): ReactNode {
  return (
    <header className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-4 py-3">
      <div className="min-w-0 flex-1 basis-48">
        <h2 className="font-semibold">{title}</h2>
        {description && <p className="text-muted text-xs leading-5">{description}</p>}
      </div>
      {children && <div className="flex flex-wrap items-center gap-2">{children}</div>}
    </header>
  );
}

export function CardBody({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={cn("p-4", className)} {...props} />;
}
