import { parseAsInteger, parseAsString } from "nuqs";

/** What the page keeps in its address. */
export const ARENA_ADDRESS = { desk: parseAsString, run: parseAsString, before: parseAsInteger };
