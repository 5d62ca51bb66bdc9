import { rest } from "./waiting";

/** Runs `round` at once, again after each pause while `work` runs, and a last time when it ends. `round` must not throw. */
export async function alongside<T>(work: () => Promise<T>, round: () => Promise<void>, pauseMs: number): Promise<T> {
  const ended = new AbortController();
  async function repeat(): Promise<void> {
    while (!ended.signal.aborted) {
      await round();
      await rest(pauseMs, ended.signal);
    }
    await round();
  }
  const repeating = repeat();
  try {
    return await work();
  } finally {
    ended.abort();
    await repeating;
  }
}
