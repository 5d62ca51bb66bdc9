import { z } from "zod";
import { Analysed } from "@/server/agents/council/events";
import { Voted } from "@/server/consensus/events";
import { CLASSIFICATIONS, type Classification } from "@/server/mesh/classification";
import type { DeskEvent, Draft } from "@/server/mesh/event";
import { FILTER_STAGES, type FilterStage, Mesh, noFilterCounts } from "@/server/mesh/mesh";
import { blueprintOf } from "@/server/orchestrator/desks/blueprint-of";
import { SAMPLE_EVENTS } from "@/server/orchestrator/explorer/names";
import { required } from "@/server/platform/errors";
import { BarClosed, EarningsReleased, NewsPublished } from "@/server/trading/market/events";
import { ORDER_INTENT } from "@/server/trading/orders/terms";
import { Intent } from "@/server/transactions/outcomes";
import { SagaStepped } from "@/server/transactions/saga/events";
import type { Agent } from "@/server/workspace/agent";
import { SAMPLE_COUNCIL } from "./sample";
import { extra, sandbox } from "./sandbox";

export const publishSchema = z.object({
  event: z.enum(SAMPLE_EVENTS),
  classification: z.enum(CLASSIFICATIONS),
  hypothetical: z.boolean(),
});

export type PublishTrial = z.infer<typeof publishSchema>;

const date = "2021-01-04";
const consensus = { spread: 0, dissent: false, margin: 1 };

const SAMPLES: Record<PublishTrial["event"], Draft> = {
  bar: BarClosed.draft({ open: 100, high: 103, low: 99, close: 102, volume: null }),
  news: NewsPublished.draft({ symbol: "ACME", date, source: "wire", sentiment: 0.4 }),
  earnings: EarningsReleased.draft({ date, epsEstimate: 1, epsActual: 1.2 }),
  analysis: Analysed.draft({ score: 0.6, evidence: {} }),
  vote: Voted.draft({ choice: "endorse", reason: "Its stance is 80%" }),
  intent: Intent.draft({ kind: ORDER_INTENT, key: date, revision: 0, action: {}, concerns: [], consensus }),
  step: SagaStepped.draft({ saga: 1, step: "approve", state: "completed" }),
};

export interface Filtered {
  event: Pick<DeskEvent, "type" | "domain" | "kind" | "tags" | "classification">;
  /** Each of the council's subscribers, with the last stage that any of its subscriptions reached. */
  agents: { id: string; clearance: Classification; reached: FilterStage | "matched" }[];
}

function furthestStage({ subscriptions, clearance }: Agent, event: DeskEvent): FilterStage | "matched" {
  const counts = noFilterCounts();
  const mesh = new Mesh(counts);
  for (const { filter } of subscriptions) mesh.subscribe({ filter, clearance });
  if (mesh.match(event).length > 0) return "matched";
  return required(
    FILTER_STAGES.findLast((stage) => counts[stage] > 0),
    "stage",
  );
}

export function tryPublishing({ event: sample, ...options }: PublishTrial): Filtered {
  const draft = { ...SAMPLES[sample], ...options };
  const publisher = extra({ id: "you", space: "market", publishes: [draft.type] });
  const { event } = required(sandbox({ agents: [publisher] }).take({ publisher, drafts: [draft] }).records[0], "event");
  const { type, domain, kind, tags, classification } = event;
  return {
    event: { type, domain, kind, tags, classification },
    agents: blueprintOf(SAMPLE_COUNCIL)
      .agents.filter(({ subscriptions }) => subscriptions.length > 0)
      .map((agent) => ({ id: agent.id, clearance: agent.clearance, reached: furthestStage(agent, event) })),
  };
}
