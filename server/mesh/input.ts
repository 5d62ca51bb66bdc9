import type { Draft, EventRef } from "./event";
import type { Publisher } from "./subscription";

/** Something from outside: market data, a person's command, a broker's report, a timer. */
export interface Input {
  publisher: Publisher;
  drafts: Draft[];
  /** The parents of drafts that name none. */
  causedBy?: readonly EventRef[];
  /** Moves the desk's clock forward. */
  time?: number;
  /** Its drafts start one decision together, about this subject. */
  opens?: string;
  /** A duplicate or a drop raises `EventRefused`, and nothing of the input is published. */
  strict?: boolean;
}
