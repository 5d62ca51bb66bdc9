/** A channel that says nothing for this long has failed. */
export const SEND_TIMEOUT_MS = 10_000;

/** A notice as it leaves. Its id is the same on every try, so that a receiver can drop repeats. */
export interface Letter {
  id: string;
  kind: string;
  title: string;
  text: string;
  url: string;
}
