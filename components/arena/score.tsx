import type { ReactNode } from "react";

/** A figure from 0 to 1, or a dash where there is no data. */
export function score(value: number | null | undefined): ReactNode {
  return (
    value?.toFixed(2) ?? (
      <span className="text-faint" title="No data">
        –
      </span>
    )
  );
}
