export const MAX_BODY_BYTES = 1024 * 1024;
export const MAX_BATCH_CALLS = 20;
export const MAX_WATCHED = 30;
