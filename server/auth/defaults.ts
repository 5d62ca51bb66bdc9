// Apart from the schemas, so that a form can use them without loading zod.
export const MIN_PASSWORD_LENGTH = 8;
/** Orders and holdings are confidential, and no role can do its job without seeing them. */
export const DEFAULT_CLEARANCE = "confidential";
