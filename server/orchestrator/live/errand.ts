/** A slow call that runs beside a desk's loop, so that a silent service never keeps it from a halt or an answer. */
export class Errand<T> {
  /** How many calls in a row have failed. */
  failures = 0;
  private outcome: PromiseSettledResult<T> | undefined;
  private isUnderWay = false;
  private startedAt = -Infinity;

  /** Starts the call, unless one is under way or began less than `everyMs` ago. */
  start(everyMs: number, call: () => Promise<T>): void {
    if (this.isUnderWay || Date.now() - this.startedAt < everyMs) return;
    this.isUnderWay = true;
    this.startedAt = Date.now();
    void Promise.allSettled([call()]).then(([outcome]) => {
      this.outcome = outcome;
    });
  }

  /** The result of a call that has ended, once. */
  collect(onFailure: (error: unknown) => void): T | undefined {
    const { outcome } = this;
    if (!outcome) return undefined;
    this.outcome = undefined;
    this.isUnderWay = false;
    this.failures = outcome.status === "rejected" ? this.failures + 1 : 0;
    if (outcome.status === "fulfilled") return outcome.value;
    onFailure(outcome.reason);
    return undefined;
  }
}
