/** Three for two is left out: a fall of a third overnight is more often real than a split. */
const COMMON_SPLITS = [2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 100];

/** How far the night's own move may take the jump from the exact ratio. */
const TOLERANCE = 0.05;

/** The new shares per old share that would explain an overnight jump (0.1 for one for ten), or null if none does. */
export function looksLikeSplit(previousClose: number, open: number): number | null {
  const jump = Math.max(previousClose / open, open / previousClose);
  const ratio = COMMON_SPLITS.find((candidate) => Math.abs(jump / candidate - 1) <= TOLERANCE);
  if (ratio === undefined) return null;
  return open < previousClose ? ratio : 1 / ratio;
}
