// Screens import this file. A stream cannot be compressed as a whole, and its bytes are most of what a round costs.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import superjson from "superjson";

export function pack(value: unknown): string {
  return btoa(strFromU8(deflateSync(strToU8(superjson.stringify(value))), true));
}

export function unpack(packed: string): unknown {
  return superjson.parse(strFromU8(inflateSync(strToU8(atob(packed), true))));
}
