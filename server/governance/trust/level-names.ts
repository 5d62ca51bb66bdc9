// Screens import this file, so it imports nothing.

/** Below L0: it forecasts and is scored, with no weight. */
export const SHADOW = -1;
export const TOP_LEVEL = 3;

export function levelName(level: number): string {
  return level === SHADOW ? "Shadow" : `L${level}`;
}

/** What an agent may do at each level, beside what the levels below allow. */
export const POWERS: Readonly<Record<number, string>> = {
  [SHADOW]: "forecast and be scored, with no weight",
  0: "apply predefined rules and vote, with a person approving each order",
  1: "choose among approved variants",
  2: "trade alone, up to 5% of NAV an order",
  3: "propose new variants, and trade alone up to 10% of NAV",
};
