import { backtestJob } from "./backtest-job";
import type { JobKind } from "./kind";

export const JOB_KINDS: readonly JobKind[] = [
  // One line a kind.
  backtestJob,
];
