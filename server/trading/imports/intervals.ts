export function isIntraday(interval: string): boolean {
  return /\d[smh]$/.test(interval);
}

/** Weekly and monthly bars cannot be cut into the days that a desk runs on. */
export function givesDays(interval: string): boolean {
  return interval === "1d" || isIntraday(interval);
}
