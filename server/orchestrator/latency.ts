/** The newest answer's share in the average. */
const PULL = 0.02;

/** How long each agent takes to answer, in wall time. It is only shown: no event, and no rule, may read it. */
export class Latency {
  readonly meanMs: Record<string, number> = {};

  /** Call the result when the agent has answered. */
  start(agent: string): () => void {
    const began = performance.now();
    return () => {
      const tookMs = performance.now() - began;
      const before = this.meanMs[agent] ?? tookMs;
      this.meanMs[agent] = before + PULL * (tookMs - before);
    };
  }
}
