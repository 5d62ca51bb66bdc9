import { and, eq, gt, sql } from "drizzle-orm";
import type { Database } from "@/db/client";
import { deadLetters } from "@/db/schema/dead-letters";
import { outbox } from "@/db/schema/outbox";
import type { Classification } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { Dropped } from "@/server/mesh/events";
import { formatId } from "@/server/mesh/ids";
import { FILTER_STAGES, type FilterStage, Mesh, noFilterCounts } from "@/server/mesh/mesh";
import { describeEvent } from "@/server/observability/graph/describe";
import { type Located, locate } from "@/server/observability/graph/locate";
import { assertCleared } from "@/server/observability/graph/nodes";
import { blueprintOf } from "@/server/orchestrator/desks/blueprint-of";
import { deskNamed } from "@/server/orchestrator/registry";
import { CountersignError } from "@/server/platform/errors";
import type { Agent, Subscription } from "@/server/workspace/agent";
import { barrierTo, type Contracts, type SpaceName } from "@/server/workspace/space";

const STAGES = [...FILTER_STAGES, "contract"] as const;

type Stage = (typeof STAGES)[number];

interface Passage {
  listensFor: string[];
  /** Null where it passed every stage. */
  stoppedAt: Stage | null;
  reason: string;
}

export interface Explanation {
  event: { id: string; title: string; type: string };
  delivered: boolean;
  answer: string;
  stages: readonly Stage[];
  /** The one that got furthest comes first. */
  subscriptions: Passage[];
}

function reasonFor(stage: FilterStage, { filter, types }: Subscription, agent: Agent, event: DeskEvent): string {
  switch (stage) {
    case "domain":
      return `It listens to the ${filter.domain} domain, and the event is in ${event.domain}.`;
    case "tags":
      return `It wants an event tagged ${filter.tags?.join(" or ")}.`;
    case "kind":
      return filter.kinds && !filter.kinds.includes(event.kind)
        ? `It wants the kind ${filter.kinds.join(" or ")}, and the event's is ${event.kind}.`
        : "The event is hypothetical, and it does not ask for those.";
    case "clearance":
      return `The event is ${event.classification}, and the agent is cleared for ${agent.clearance}.`;
    case "custom":
      return types.some(({ name }) => name === event.type)
        ? "Its own filter turned the event down."
        : `It takes ${types.map(({ name }) => name).join(", ")}, and not ${event.type}.`;
  }
}

/** Routes the event through a mesh that holds only this subscription, and reads which stage counted it. */
function passageOf(subscription: Subscription, agent: Agent, event: DeskEvent, contracts: Contracts): Passage {
  const counts = noFilterCounts();
  const mesh = new Mesh(counts);
  mesh.subscribe({ filter: subscription.filter, clearance: agent.clearance });
  mesh.match(event);
  const listensFor = subscription.types.map(({ name }) => name);
  const stage = FILTER_STAGES.find((candidate) => counts[candidate] > 0);
  if (stage) return { listensFor, stoppedAt: stage, reason: reasonFor(stage, subscription, agent, event) };
  const barrier = barrierTo(contracts, event.space as SpaceName, agent.space, event.domain);
  if (barrier) {
    const crossing = barrier === "egress" ? `leave the ${event.space}` : `enter the ${agent.space}`;
    return { listensFor, stoppedAt: "contract", reason: `No ${event.domain} event may ${crossing} space.` };
  }
  if (event.hypothetical && subscription.mode === "remote")
    return { listensFor, stoppedAt: "contract", reason: "A hypothetical event never leaves the process." };
  return { listensFor, stoppedAt: null, reason: "It passed every stage." };
}

/** What became of a delivery that the mesh routed, if it did not simply arrive. */
async function mishapOf(db: Database, { desk, store, event }: Located, agent: string): Promise<string | undefined> {
  const { seq, decision } = event;
  const holdsIt = and(gt(deadLetters.seq, seq), sql`${deadLetters.events}::jsonb @> ${String(seq)}::text::jsonb`);
  const letters = await db
    .select()
    .from(deadLetters)
    .where(and(eq(deadLetters.desk, desk.id), eq(deadLetters.agent, agent), holdsIt));
  const letter = letters.find(({ resentAt }) => resentAt === null);
  if (letter)
    return `The agent failed on every attempt, which left the dead letter ${formatId(desk.name, letter.seq)}.`;
  if (await db.$count(outbox, and(eq(outbox.desk, desk.id), eq(outbox.seq, seq), eq(outbox.agent, agent))))
    return "It is in the outbox, and the agent has not answered yet.";
  const history = decision === null ? [] : await store.inDecision(decision);
  const wasDropped = history.some(
    ({ event: drop }) =>
      Dropped.is(drop) &&
      drop.causedBy.includes(seq) &&
      drop.payload.agent === agent &&
      drop.payload.reason === "depth",
  );
  return wasDropped ? "Its input had used up its rounds of delivery." : undefined;
}

/** "Why did this agent not get that event?", by the agent's subscriptions as they are today. */
export async function explainDelivery(
  db: Database,
  clearance: Classification,
  id: string,
  agentId: string,
): Promise<Explanation> {
  const located = await locate(db, id);
  const { desk, event } = located;
  assertCleared({ clearance }, [event], "see this event");
  const { agents, contracts } = blueprintOf((await deskNamed(db, desk.name)).config);
  const agent = agents.find((candidate) => candidate.id === agentId);
  if (!agent) throw new CountersignError("not-found", `The desk ${desk.name} has no agent named ${agentId}.`);

  const reach = ({ stoppedAt }: Passage): number => (stoppedAt ? STAGES.indexOf(stoppedAt) : STAGES.length);
  const subscriptions = agent.subscriptions
    .map((subscription) => passageOf(subscription, agent, event, contracts))
    .sort((a, b) => reach(b) - reach(a));
  const [nearest] = subscriptions;
  const obstacle =
    nearest?.stoppedAt === null
      ? await mishapOf(db, located, agentId)
      : (nearest?.reason ?? "It subscribes to nothing.");
  return {
    event: { id: formatId(desk.name, event.seq), title: describeEvent(event).title, type: event.type },
    delivered: obstacle === undefined,
    answer: obstacle ? `${agentId} did not get it. ${obstacle}` : `${agentId} did get it.`,
    stages: STAGES,
    subscriptions,
  };
}
