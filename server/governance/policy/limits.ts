/** Bounds on a policy file, so that reading one is quick and every condition ends. */
export const LIMITS = {
  fileCharacters: 256_000,
  fileNesting: 16,
  rules: 500,
  tests: 1_000,
  conditionCharacters: 4_000,
  conditionNesting: 32,
  conditionParts: 500,
  problems: 100,
} as const;
