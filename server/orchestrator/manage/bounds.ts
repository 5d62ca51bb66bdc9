/** Apart from the schemas, so that a form can use them without loading zod. */
export const DESK_BOUNDS = {
  /** A paper desk keeps 30 years of its market in memory, at about 7 MB a company. */
  paperSymbols: { min: 1, max: 24 },
  paperDesksPerWorker: 12,
  backtestSymbols: { min: 1, max: 100 },
  years: { min: 1, max: 20 },
  edge: { min: 0, max: 2 },
  seed: { min: 0, max: 2 ** 32 - 1 },
} as const;
