/** Bounds on a policy file, so that reading one is quick and every condition ends. */
export const LIMITS = {
  fileCharacters: 256_000,
  /** Words, marks and gaps. A list of 20,000 symbols takes 80,000. */
  fileParts: 100_000,
  fileNesting: 16,
  rules: 500,
  tests: 1_000,
  conditionCharacters: 4_000,
  conditionNesting: 32,
  conditionParts: 500,
  files: 100,
  /** All of an install's files, which must fit into one request. */
  bundleCharacters: 512_000,
  problems: 100,
} as const;
