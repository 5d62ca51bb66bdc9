// Apart from the schemas, so that a form can use them without loading zod.
export const MIN_PASSWORD_LENGTH = 8;
export const DEFAULT_CLEARANCE = "internal";
