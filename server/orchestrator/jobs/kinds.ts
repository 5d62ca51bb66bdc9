import { previewJob } from "@/server/orchestrator/policies/preview";
import { backtestJob } from "./backtest-job";
import { folderBacktestJob } from "./folder-backtest-job";
import { importUploadJob, previewUploadJob } from "./import-jobs";
import type { JobKind } from "./kind";
import { verifyJob } from "./verify-job";

export const JOB_KINDS: readonly JobKind[] = [
  // One line a kind.
  backtestJob,
  folderBacktestJob,
  importUploadJob,
  previewJob,
  previewUploadJob,
  verifyJob,
];
