import { setTimeout as sleep } from "node:timers/promises";
import type { Input } from "@/server/mesh/input";
import type { Delivery } from "@/server/mesh/outbox";

/** A desk's calls that may be under way at once. */
const MAX_AT_ONCE = 16;
/** While it waits for an answer, a desk looks at its inbox this often. */
const PATIENCE_MS = 100;

interface Call {
  answer: Promise<Input | undefined>;
  hasEnded: boolean;
}

/** Slow deliveries that are under way, or whose answers wait for their turn. */
export class SlowCalls {
  private readonly calls = new WeakMap<Delivery, Call>();

  constructor(private readonly send: (delivery: Delivery) => Promise<Input | undefined>) {}

  /** Begins those that have not begun, oldest first, as far as there is room. */
  begin(committed: readonly Delivery[]): void {
    for (const delivery of committed.filter((row) => !this.hasAnswered(row)).slice(0, MAX_AT_ONCE)) {
      if (this.calls.has(delivery)) continue;
      const call = { answer: this.send(delivery), hasEnded: false };
      const end = (): void => {
        call.hasEnded = true;
      };
      call.answer.then(end, end);
      this.calls.set(delivery, call);
    }
  }

  hasAnswered(delivery: Delivery | undefined): boolean {
    return delivery !== undefined && this.calls.get(delivery)?.hasEnded === true;
  }

  /** Undefined if there is none yet. Even with `mayWait`, it waits only a moment. */
  async answerTo(delivery: Delivery, mayWait: boolean): Promise<Input | undefined> {
    const call = this.calls.get(delivery);
    if (!call || call.hasEnded) return call?.answer;
    if (!mayWait) return undefined;
    const answered = new AbortController();
    const patience = sleep(PATIENCE_MS, undefined, { signal: answered.signal });
    return Promise.race([call.answer, patience]).finally(() => answered.abort());
  }
}
