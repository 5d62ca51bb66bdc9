/** Apart from the queries, so that the browser can load them. */
export const DESK_KINDS = ["paper", "backtest"] as const;

export const RUN_RESULTS = ["traded", "held", "stopped", "failed", "open"] as const;

export type RunResult = (typeof RUN_RESULTS)[number];
