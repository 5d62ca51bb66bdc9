import type { ReactNode } from "react";

/** A row of named values. One that is false or missing is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const known = Object.entries(facts).filter(([, value]) => value || value === 0);
  return (
    <dl className="grid grid-cols-2 sm:flex sm:flex-wrap gap-x-8 gap-y-3 px-4 py-3 tabular-nums">
      {known.map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-faint text-xs">{name}</dt>
          <dd className="mt-0.5 break-words font-medium">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Named values, one to a line. */
export function FactList({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="divide-y">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name} className="flex gap-4 px-4 py-2">
          <dt className="w-28 shrink-0 text-muted">{name}</dt>
          <dd className="min-w-0 break-words">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A headline figure, for a `dl`. */
export function Figure({ label, note, children }: { label: string; note: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 bg-surface px-4 py-3">
      <dt className="text-muted text-xs">{label}</dt>
      <dd className="wrap-anywhere mt-1 font-semibold text-lg tabular-nums tracking-tight sm:text-2xl">{children}</dd>
      <dd className="mt-0.5 text-faint text-xs tabular-nums">{note}</dd>
    </div>
  );
}
