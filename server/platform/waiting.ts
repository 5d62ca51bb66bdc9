import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

export async function untilAborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}

/** Sleeps, but no longer than until the signal. */
export function rest(ms: number, signal?: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** Wakes a loop that rests. A ring while the loop works is kept for its next wait, so none is missed. */
export class Bell {
  private rung = new AbortController();

  readonly ring = (): void => this.rung.abort();

  async wait(atMostMs: number): Promise<void> {
    await rest(atMostMs, this.rung.signal);
    this.rung = new AbortController();
  }
}
