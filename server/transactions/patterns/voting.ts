import type { Pattern } from "./pattern";
import { type Gathered, keeping, type ParallelPolicy, parallel, sequence } from "./patterns";

/** A vote with the time that it took, from which the count tells whether it is late. */
interface Cast<Vote> {
  vote: Vote;
  tookMs: number;
}

interface Voting<In, Vote, Out> extends Omit<ParallelPolicy<In, Cast<Vote>>, "needs"> {
  voters: Record<string, Pattern<In, Vote>>;
  count: Pattern<In & { cast: Gathered<Cast<Vote>> }, Out>;
}

function timed<In, Vote>({ steps, progress }: Pattern<In, Vote>): Pattern<In, Cast<Vote>> {
  return {
    steps,
    progress(input, place) {
      const inner = progress(input, place);
      return "output" in inner ? { ...inner, output: { vote: inner.output, tookMs: inner.tookMs } } : inner;
    },
  };
}

/** Voters get the same input and see no other's answer. The count follows them all, whoever failed or timed out. */
export function voting<In, Vote, Out>({ voters, count, ...policy }: Voting<In, Vote, Out>): Pattern<In, Out> {
  const booths = Object.fromEntries(Object.entries(voters).map(([name, voter]) => [name, timed(voter)]));
  return sequence([keeping("cast", parallel(booths, { ...policy, needs: 0 })), count]);
}
