import type { ReactNode } from "react";

export function Disclosure({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details className="min-w-0">
      <summary className="cursor-pointer font-medium text-faint text-xs hover:text-ink">{title}</summary>
      <div className="mt-1.5 grid gap-3">{children}</div>
    </details>
  );
}

export function Pairs({ rows }: { rows: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1 text-xs">
      {rows.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="max-w-44 break-words text-muted">{label}</dt>
          <dd className="break-words text-right tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Code({ children }: { children: string }): ReactNode {
  return (
    <pre className="max-h-96 overflow-auto whitespace-pre-wrap break-all rounded-md bg-subtle p-2 text-[11px] leading-4">
      {children}
    </pre>
  );
}
