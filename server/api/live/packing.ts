// Screens import this file. A stream cannot be compressed as a whole, and its bytes are much of what a round costs.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import superjson from "superjson";
import { ANY_DESK } from "@/server/mesh/ids";

/** The answers that differ from the stream's last, by `keyOf`. */
export interface Answers {
  /** Nothing that an earlier stream sent still counts. */
  isFirst: boolean;
  /** Null if the reader must ask for themselves, as the answer is theirs alone or a refusal. */
  changed: Record<string, string | null>;
}

/** Whether these desks' commits can change a query. One with no `desk` follows them all. */
export function concerns(committed: readonly string[], desk: string | undefined): boolean {
  return committed.some((name) => !desk || name === desk || name === ANY_DESK);
}

export function keyOf({ path, input = "" }: { path: string; input?: string }): string {
  return `${path} ${input}`;
}

/** The answer before is the dictionary, so a chart that gained one point costs a few bytes. */
export function pack(text: string, before: string): string {
  return btoa(strFromU8(deflateSync(strToU8(text), { dictionary: strToU8(before) }), true));
}

function unpack(packed: string, before: string): string {
  return strFromU8(inflateSync(strToU8(atob(packed), true), { dictionary: strToU8(before) }));
}

/** The reader's end of a stream. It must be given every message, in order. */
export class Received {
  private readonly latest = new Map<string, { text: string; value: unknown }>();

  take({ isFirst, changed }: Answers): void {
    if (isFirst) this.latest.clear();
    for (const [key, packed] of Object.entries(changed)) {
      const text = packed && unpack(packed, this.latest.get(key)?.text ?? "");
      if (text) this.latest.set(key, { text, value: superjson.parse(text) });
      else this.latest.delete(key);
    }
  }

  /** Undefined if the stream does not bring it. */
  answerTo(query: { path: string; input?: string }): { value: unknown } | undefined {
    return this.latest.get(keyOf(query));
  }
}
