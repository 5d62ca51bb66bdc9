import type { Pattern, Policy } from "./pattern";
import { type Gathered, keeping, parallel, sequence } from "./patterns";

interface Supervision<In, Plan, Out> extends Policy<In & { plan: Plan }, Gathered<Out>> {
  /** The supervisor's own turn. */
  plan: Pattern<In, Plan>;
  /** The workers that a plan calls on. */
  assigned(plan: Plan): readonly string[];
  workers: Record<string, Pattern<In & { plan: Plan }, Out>>;
}

/** One agent picks who works, and those work side by side. A worker's failure is part of the output, and stops nobody. */
export function supervisor<In, Plan, Out>({
  plan,
  assigned,
  workers,
  ...policy
}: Supervision<In, Plan, Out>): Pattern<In, In & { plan: Plan } & { work: Gathered<Out> }> {
  const work = parallel(workers, { ...policy, needs: 0, only: (input) => assigned(input.plan) });
  return sequence([keeping("plan", plan), keeping("work", work)]);
}
