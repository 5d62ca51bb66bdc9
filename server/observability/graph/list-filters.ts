import { DECISION_RESULTS } from "@/server/transactions/results";

/** `proposed` is every decision that was put to a vote or filed an intent. */
export const LIST_VIEWS = ["proposed", "no-signal", "all"] as const;

export const RESULT_FILTERS = [...DECISION_RESULTS, "open"] as const;
