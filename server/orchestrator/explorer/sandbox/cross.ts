import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { CONTRACTS } from "@/server/orchestrator/contracts";
import { MAX_VERSIONS, SAMPLE_DOMAINS } from "@/server/orchestrator/explorer/names";
import { required } from "@/server/platform/errors";
import { on } from "@/server/workspace/agent";
import type { Entry } from "@/server/workspace/blackboard";
import { type Barrier, CrossingRefused, SPACES, type SpaceName } from "@/server/workspace/space";
import { extra, sandbox } from "./sandbox";

export const crossSchema = z.object({
  from: z.enum(SPACES),
  to: z.enum(SPACES),
  domain: z.enum(SAMPLE_DOMAINS),
  /** One note is posted for each. */
  scores: z.array(z.number().min(-1).max(1)).min(1).max(MAX_VERSIONS),
});

export type CrossTrial = z.infer<typeof crossSchema>;

export interface Crossed extends Omit<CrossTrial, "scores"> {
  egress: readonly string[];
  ingress: readonly string[];
  /** From the refusal that the workspace recorded, if it did. */
  barrier: Barrier | null;
  /** The spaces whose blackboards hold the note. */
  boards: SpaceName[];
  versions: { version: number; supersedes: number | null; seq: number; hash: string; score: number }[];
}

export function tryCrossing({ from, to, domain, scores }: CrossTrial): Crossed {
  const schema = z.object({ score: z.number() });
  const Noted = defineEvent({ name: `${domain}.note`, kind: "inference", domain, posted: true, schema });
  const publisher = extra({ id: "sender", space: from, publishes: [Noted] });
  const listener = extra({ id: "listener", space: to, subscriptions: [on(Noted, () => undefined)] });
  const runtime = sandbox({ agents: [publisher, listener] });
  const entryIn = (space: SpaceName): Entry<z.infer<typeof schema>> | undefined =>
    runtime.contextFor({ ...listener, space }).board.entries(Noted, null)[0];

  let barrier: Barrier | null = null;
  const versions = scores.map((score) => {
    const { records } = runtime.take({ publisher, drafts: [Noted.draft({ score })] });
    barrier = records.map(({ event }) => event).find(CrossingRefused.is)?.payload.barrier ?? null;
    const { version, supersedes, event } = required(entryIn(from), "entry");
    return { version, supersedes, seq: event.seq, hash: event.hash, score: event.payload.score };
  });
  const { egress } = CONTRACTS[from];
  return {
    from,
    to,
    domain,
    egress,
    ingress: CONTRACTS[to].ingress,
    barrier,
    boards: SPACES.filter(entryIn),
    versions,
  };
}
