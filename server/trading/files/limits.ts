/** Apart from the reader, so that a form can check a file before it uploads it. */
export const MAX_FILE_MB = 200;
