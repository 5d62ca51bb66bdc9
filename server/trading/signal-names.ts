// Screens import this file, so it imports nothing.

/** What the council's analysts read, the simulated market plants, and attribution measures. */
export const SIGNALS = ["fundamental", "technical", "sentiment", "macro", "earnings"] as const;
export type Signal = (typeof SIGNALS)[number];
