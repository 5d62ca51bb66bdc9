import type { ReactNode } from "react";
import { formatDate, formatDateTime, formatTime, formatUtc, type Instant } from "./format";

const FORMATS = { date: formatDate, time: formatTime, both: formatDateTime };

interface TimeProps {
  value: Instant;
  show?: keyof typeof FORMATS;
  className?: string;
}

/** An instant in the exchange's zone, with UTC on hover. */
export function Time({ value, show = "both", className }: TimeProps): ReactNode {
  return (
    <time dateTime={new Date(value).toISOString()} title={formatUtc(value)} className={className}>
      {FORMATS[show](value)}
    </time>
  );
}
