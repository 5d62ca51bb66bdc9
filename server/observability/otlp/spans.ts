import { ModelConsulted } from "@/server/agents/models/account";
import { ModelUsed } from "@/server/agents/usage";
import { type Classification, clears } from "@/server/mesh/classification";
import type { DeskEvent } from "@/server/mesh/event";
import { DeadLettered } from "@/server/mesh/events";
import { formatId } from "@/server/mesh/ids";
import { describeEvent } from "@/server/observability/graph/describe";
import type { History } from "@/server/observability/graph/history";
import { required } from "@/server/platform/errors";
import { DecisionClosed } from "@/server/transactions/decisions";

const KIND_INTERNAL = 1;
const STATUS_ERROR = 2;

type Attributes = Record<string, string | number | boolean | null | undefined>;

export interface Span {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  kind: number;
  startTimeUnixNano: string;
  endTimeUnixNano: string;
  attributes: { key: string; value: object }[];
  links?: { traceId: string; spanId: string }[];
  status?: { code: number };
}

function anyValue(value: string | number | boolean): object {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "boolean") return { boolValue: value };
  return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
}

export function encoded(attributes: Attributes): Span["attributes"] {
  return Object.entries(attributes).flatMap(([key, value]) =>
    value === null || value === undefined || value === "" ? [] : { key, value: anyValue(value) },
  );
}

function lasting(fromMs: number, toMs: number): Pick<Span, "kind" | "startTimeUnixNano" | "endTimeUnixNano"> {
  const nanos = (ms: number): string => String(BigInt(Math.round(ms)) * 1_000_000n);
  return { kind: KIND_INTERNAL, startTimeUnixNano: nanos(fromMs), endTimeUnixNano: nanos(toMs) };
}

function chatOf({
  model,
  inputTokens,
  outputTokens,
}: {
  model: string;
  inputTokens: number;
  outputTokens: number;
}): Attributes {
  const [, provider, name = model] = /^(openai|anthropic|compatible):(.+)$/.exec(model) ?? [];
  return {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": provider,
    "gen_ai.request.model": name,
    "gen_ai.usage.input_tokens": inputTokens,
    "gen_ai.usage.output_tokens": outputTokens,
  };
}

/** A built-in agent's `usage.model` repeats what its consultation says, and would count the tokens twice. */
function genAiOf(event: DeskEvent): Attributes {
  if (ModelUsed.is(event) && event.payload.selfReported)
    return { ...chatOf(event.payload), "countersign.self_reported": true };
  if (!ModelConsulted.is(event)) return { "gen_ai.operation.name": "invoke_agent" };
  return {
    ...chatOf(event.payload),
    "gen_ai.usage.cache_read.input_tokens": event.payload.cachedTokens,
    "gen_ai.usage.reasoning.output_tokens": event.payload.reasoningTokens,
  };
}

function contentOf(event: DeskEvent): Pick<Span, "name" | "attributes" | "status"> {
  const { title, summary } = describeEvent(event);
  const genAi = genAiOf(event);
  return {
    name: `${genAi["gen_ai.operation.name"]} ${genAi["gen_ai.request.model"] ?? event.source}`,
    status: DeadLettered.is(event) ? { code: STATUS_ERROR } : undefined,
    attributes: encoded({
      ...genAi,
      "gen_ai.agent.id": event.source,
      "gen_ai.agent.name": event.source,
      "countersign.event.id": formatId(event.desk, event.seq),
      "countersign.event.type": event.type,
      "countersign.title": title,
      "countersign.summary": summary,
      "countersign.hypothetical": event.hypothetical || undefined,
    }),
  };
}

/**
 * One trace: a span for the decision, and one for each event of its history. An event's last cause is its parent, and
 * the others are links. Ids are cut from the events' hashes, so a decision that is sent twice is the same trace.
 */
export function spansOf({ desk, decision, focus, events }: History, clearance: Classification): Span[] {
  const first = events.find(({ seq }) => seq === decision) ?? focus;
  const [traceId, rootId] = [first.hash.slice(32), first.hash.slice(16, 32)];
  const spanIds = new Map(events.map(({ seq, hash }) => [seq, hash.slice(0, 16)]));
  const isCleared = ({ classification }: DeskEvent): boolean => clears(clearance, classification);
  const startOf = (event: DeskEvent): number =>
    event.recordedAt - (ModelConsulted.is(event) ? event.payload.latencyMs : 0);

  const spans = events.map((event): Span => {
    const causes = event.causedBy.flatMap((seq) => spanIds.get(seq) ?? []);
    return {
      traceId,
      spanId: required(spanIds.get(event.seq), "span"),
      parentSpanId: causes.at(-1) ?? rootId,
      ...lasting(startOf(event), event.recordedAt),
      ...(isCleared(event) ? contentOf(event) : { name: "withheld", attributes: [] }),
      links: causes.slice(0, -1).map((spanId) => ({ traceId, spanId })),
    };
  });
  const result = events.filter((event) => event.decision === decision && isCleared(event)).findLast(DecisionClosed.is)
    ?.payload.result;
  const root: Span = {
    traceId,
    spanId: rootId,
    name: `decision ${desk.name}`,
    ...lasting(first.recordedAt, (events.at(-1) ?? first).recordedAt),
    status: result === "agent-failed" ? { code: STATUS_ERROR } : undefined,
    attributes: encoded({
      "countersign.decision.id": formatId(desk.name, first.seq),
      "countersign.symbol": isCleared(first) ? first.subject : null,
      "countersign.result": result,
    }),
  };
  return [root, ...spans];
}
