import { formatId } from "@/server/mesh/ids";
import type { DecisionGraph } from "@/server/observability/graph/decision-graph";
import type { History } from "@/server/observability/graph/history";
import { STAGES } from "@/server/observability/graph/labels";
import type { EventNode } from "@/server/observability/graph/nodes";
import { exchangeTime } from "@/server/trading/market/calendar";

function sentencesOf({ account }: DecisionGraph): string[] {
  return account.map((sentence) => sentence.map(({ text }) => text).join(""));
}

export function decisionJson({ events, hidden }: History, graph: DecisionGraph): object {
  return {
    id: graph.id,
    desk: graph.desk,
    account: sentencesOf(graph),
    hidden,
    events: events.map((event, index) => ({
      id: formatId(event.desk, event.seq),
      type: event.type,
      kind: event.kind,
      agent: event.source,
      causedBy: event.causedBy.map((seq) => formatId(event.desk, seq)),
      title: graph.nodes[index]?.title,
      summary: graph.nodes[index]?.summary,
      time: new Date(event.time).toISOString(),
      confidence: event.confidence,
      hypothetical: event.hypothetical,
      hash: event.hash,
      payload: event.payload,
    })),
  };
}

function wordsOf({ title, summary, confidence, hypothetical, causedBy, seq }: EventNode): string {
  const notes = [
    ...(causedBy.length === 0 ? ["an input"] : []),
    ...(hypothetical ? ["hypothetical"] : []),
    ...(confidence === null ? [] : [`${Math.round(confidence * 100)}% sure`]),
    ...(causedBy.some((parent) => parent !== seq - 1) ? [`from ${causedBy.join(", ")}`] : []),
  ];
  return `${title}${summary ? `. ${summary}` : ""}${notes.length > 0 ? `  (${notes.join("; ")})` : ""}`;
}

export function decisionText(graph: DecisionGraph): string {
  const { id, title, result, time, nodes, hidden } = graph;
  const widest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const [idWidth, agentWidth] = [widest(nodes.map((node) => node.id)), widest(nodes.map(({ agent }) => agent ?? ""))];
  let stage: EventNode["stage"] | undefined;
  const lines = nodes.flatMap((node) => {
    const opens = stage === undefined || (node.stage !== "desk" && node.stage !== stage);
    if (opens) stage = node.stage;
    const line = `  ${node.id.padEnd(idWidth)}  ${(node.agent ?? "").padEnd(agentWidth)}  ${wordsOf(node)}`;
    return opens ? ["", STAGES[node.stage], line] : [line];
  });
  return (
    [
      [id, title, exchangeTime(time).date, ...(result ? [result.label] : [])].join("  "),
      "",
      ...sentencesOf(graph),
      ...lines,
      "",
      "An event follows from the one before it, unless it is an input or names its causes.",
      ...(hidden > 0 ? [`${hidden} more events are left out.`] : []),
    ]
      // Headlines and agents' reasons are outside text, which must not steer the terminal.
      .map((line) => line.replaceAll(/\p{Cc}/gu, " "))
      .join("\n")
  );
}
