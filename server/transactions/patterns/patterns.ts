import {
  definePattern,
  type Finished,
  following,
  type Pattern,
  type Policy,
  type Progress,
  type Step,
} from "./pattern";

/** One agent's turn. `run` answers at once. `ask` is slow: it leaves through the outbox, and answers as an input. */
export function step<In, Out>(spec: Step<In, Out> & Policy<In, Out>): Pattern<In, Out> {
  return definePattern([spec], spec, (input, { outcomes, attempt, timeLeftMs, after }): Progress<Out> => {
    const key = spec.name + attempt;
    const outcome = outcomes[key];
    if (!outcome) return { waiting: [{ key, input, timeLeftMs, after }] };
    const { event, output, error, tookMs = 0 } = outcome;
    return { ...(error === undefined ? { output: output as Out } : { error }), tookMs, last: [event] };
  });
}

/** Reshapes a value between steps. It is pure, so it needs no event. */
export function mapped<In, Out>(reshape: (input: In) => Out): Pattern<In, Out> {
  return { steps: [], progress: (input, { after }) => ({ output: reshape(input), tookMs: 0, last: after }) };
}

/** Hands on the input beside the output, so that later steps have both without either being recorded twice. */
export function keeping<In, Key extends string, Out>(
  key: Key,
  { steps, progress }: Pattern<In, Out>,
): Pattern<In, In & Record<Key, Out>> {
  return {
    steps,
    progress(input, place) {
      const inner = progress(input, place);
      return "output" in inner
        ? { ...inner, output: { ...input, [key]: inner.output } as In & Record<Key, Out> }
        : inner;
    },
  };
}

type P<In, Out> = Pattern<In, Out>;

/** Each part's output is the next one's input. For more parts, nest sequences. */
export function sequence<A, B, C>(parts: [P<A, B>, P<B, C>], policy?: Policy<A, C>): P<A, C>;
export function sequence<A, B, C, D>(parts: [P<A, B>, P<B, C>, P<C, D>], policy?: Policy<A, D>): P<A, D>;
export function sequence<A, B, C, D, E>(parts: [P<A, B>, P<B, C>, P<C, D>, P<D, E>], policy?: Policy<A, E>): P<A, E>;
export function sequence(parts: P<unknown, unknown>[], policy: Policy<unknown, unknown> = {}): P<unknown, unknown> {
  return definePattern(stepsOf(parts), policy, (input, place) => {
    let done = { output: input, tookMs: 0, last: place.after };
    for (const part of parts) {
      const progress = part.progress(done.output, following(place, done));
      if ("waiting" in progress) return progress;
      const tookMs = done.tookMs + progress.tookMs;
      if ("error" in progress) return { ...progress, tookMs };
      done = { ...progress, tookMs };
    }
    return done;
  });
}

/** What each branch gave, and why each of the others failed. */
export interface Gathered<Out> {
  outputs: Record<string, Out>;
  failures: Record<string, string>;
}

export interface ParallelPolicy<In, Out> extends Policy<In, Gathered<Out>> {
  /** Picks the branches that take part. Left out, all do. */
  only?(input: In): readonly string[];
  /** How many must succeed. Left out, all that take part must. */
  needs?: number;
}

/** Gives every branch the same input, and waits for them all. */
export function parallel<In, Out>(
  branches: Record<string, P<In, Out>>,
  policy: ParallelPolicy<In, Out> = {},
): P<In, Gathered<Out>> {
  return definePattern<In, Gathered<Out>>(stepsOf(Object.values(branches)), policy, (input, place) => {
    const chosen = policy.only?.(input);
    const all = Object.entries(branches)
      .filter(([name]) => chosen?.includes(name) ?? true)
      .map(([name, branch]) => ({ name, progress: branch.progress(input, place) }));
    const waiting = all.flatMap(({ progress }) => ("waiting" in progress ? progress.waiting : []));
    if (waiting.length > 0) return { waiting };

    const ended = all as { name: string; progress: Finished<Out> }[];
    const output: Gathered<Out> = { outputs: {}, failures: {} };
    for (const { name, progress } of ended) {
      if ("output" in progress) output.outputs[name] = progress.output;
      else output.failures[name] = progress.error;
    }
    const tookMs = Math.max(0, ...ended.map(({ progress }) => progress.tookMs));
    const last = ended.length > 0 ? [...new Set(ended.flatMap(({ progress }) => progress.last))] : place.after;
    if (Object.keys(output.outputs).length >= (policy.needs ?? ended.length)) return { output, tookMs, last };
    const reasons = Object.entries(output.failures).map(([name, error]) => `${name}: ${error}`);
    return { error: reasons.join("; ") || "Too few branches took part", tookMs, last };
  });
}

/** The condition sees the input alone, and is asked again whenever the run moves, so it can have no side effects. */
export function conditional<In, Out>(
  condition: (input: In) => boolean,
  ifSo: P<In, Out>,
  ifNot: P<In, Out>,
  policy: Policy<In, Out> = {},
): P<In, Out> {
  return definePattern(stepsOf([ifSo, ifNot]), policy, (input, place) =>
    (condition(input) ? ifSo : ifNot).progress(input, place),
  );
}

function stepsOf(parts: readonly Pick<P<never, unknown>, "steps">[]): Step[] {
  return [...new Set(parts.flatMap(({ steps }) => steps))];
}
