import type { UseQueryResult } from "@tanstack/react-query";
import { Inbox, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Skeleton } from "./skeleton";

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  description?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon = Inbox, title, description, children }: EmptyStateProps): ReactNode {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center px-4 py-12 text-center">
      <span className="mb-3 grid size-10 place-items-center rounded-lg border bg-subtle text-muted">
        <Icon className="size-5" />
      </span>
      <p className="font-semibold">{title}</p>
      {description && <p className="mt-1 text-muted">{description}</p>}
      {children && <div className="mt-4 flex gap-2">{children}</div>}
    </div>
  );
}

export function ErrorState({ message, onRetry }: { message: string; onRetry: () => void }): ReactNode {
  return (
    <div role="alert" className="m-auto">
      <EmptyState icon={TriangleAlert} title="This could not be loaded" description={message}>
        <Button onClick={onRetry}>Try again</Button>
      </EmptyState>
    </div>
  );
}

export function LoadingState(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="grid gap-3 p-4">
      <Skeleton className="w-1/3" />
      <Skeleton />
      <Skeleton className="w-4/5" />
    </div>
  );
}

export interface LoadedProps<Data> {
  query: UseQueryResult<Data, { message: string }>;
  children: (data: Data) => ReactNode;
}

/** A query's data, or its loading or error state until there is some. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState message={query.error.message} onRetry={() => query.refetch()} /> : <LoadingState />;
}
