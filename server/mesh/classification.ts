/** From least to most sensitive. A clearance is the highest classification that its holder may see. */
export const CLASSIFICATIONS = ["public", "internal", "confidential", "restricted"] as const;

export type Classification = (typeof CLASSIFICATIONS)[number];

export function clears(clearance: Classification, classification: Classification): boolean {
  return clearance === classification || CLASSIFICATIONS.indexOf(clearance) >= CLASSIFICATIONS.indexOf(classification);
}

/** All that a clearance may see. */
export function levelsUpTo(clearance: Classification): Classification[] {
  return CLASSIFICATIONS.filter((level) => clears(clearance, level));
}

export function highest(a: Classification, b: Classification): Classification {
  return clears(a, b) ? a : b;
}
