import type { ReactNode } from "react";

/** Exact text that somebody may copy and check: an entry, a hash, a prompt. */
export function CodeBlock({ label, children }: { label: string; children: string }): ReactNode {
  return (
    <figure className="min-w-0 break-inside-avoid">
      <figcaption className="mb-1 font-medium text-faint text-xs">{label}</figcaption>
      <pre className="whitespace-pre-wrap wrap-anywhere rounded-md bg-subtle px-3 py-2 font-mono text-xs leading-5">
        {children}
      </pre>
    </figure>
  );
}
