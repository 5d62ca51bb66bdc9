import { formatDistanceStrict } from "date-fns";

/** Figures that age with the wall clock are fetched again this often, since a silent desk announces nothing. */
export const REFRESH = { refetchInterval: 5_000 };

export function formatSpan(ms: number): string {
  return formatDistanceStrict(0, Math.max(0, ms));
}
