import {
  ChevronRight,
  CircleCheck,
  CircleX,
  FileText,
  type LucideIcon,
  MessageSquare,
  ShieldAlert,
  ShieldCheck,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { CodeBlock } from "@/components/ui/code-block";
import { Facts } from "@/components/ui/facts";
import { formatCount, formatLatency, formatNumber } from "@/components/ui/format";
import type { Entry } from "@/server/agents/models/transcript";
import type { PhaseRecord } from "@/server/orchestrator/runs/record";
import { GuardrailBadge } from "./badges";
import { SourceLink } from "./source-link";
import { costWords } from "./wording";

interface Line {
  icon: LucideIcon;
  title: string;
  /** Always in sight. */
  note?: string;
  isBad?: boolean;
  /** One click down, by name. */
  texts?: Record<string, string>;
  sources?: string[];
}

const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value, null, 2));

function lineOf(entry: Entry): Line {
  if (entry.type === "prompt") {
    const tools = entry.tools.map(({ name, description }) => `${name}: ${description}`).join("\n");
    const texts = { "System prompt": entry.system, "Task prompt": entry.task, "Tools offered": tools };
    return { icon: FileText, title: "Prompts", note: `With ${formatCount(entry.tools.length, "tool")}`, texts };
  }
  if (entry.type === "tool") {
    const texts = { Parameters: asText(entry.input), Result: entry.error === null ? asText(entry.result) : "" };
    const note = entry.error ?? JSON.stringify(entry.input);
    return {
      icon: Wrench,
      title: entry.name,
      note,
      isBad: entry.error !== null,
      texts,
      sources: entry.sources.map(({ url }) => url),
    };
  }
  if (entry.type === "check") {
    if (entry.errors.length === 0) return { icon: CircleCheck, title: "Passed the guardrails" };
    return { icon: CircleX, title: "Rejected", note: entry.errors.join("\n"), isBad: true };
  }
  if ("error" in entry) return { icon: CircleX, title: "Call failed", note: entry.error, isBad: true };
  const { text, reasoning, toolCalls, usage } = entry;
  return {
    icon: MessageSquare,
    title: toolCalls.length > 0 ? `Asked for ${formatCount(toolCalls.length, "tool")}` : "Answered",
    note: `${formatNumber(usage.inputTokens)} tokens in, ${formatNumber(usage.outputTokens)} out`,
    texts: { Reasoning: reasoning, Output: text },
  };
}

function EntryRow({ entry }: { entry: Entry }): ReactNode {
  const { icon: Icon, title, note, isBad, texts = {}, sources = [] } = lineOf(entry);
  const shown = Object.entries(texts).filter(([, text]) => text);
  const heading = (
    <>
      <Icon className={cn("mt-0.5 size-4 shrink-0", isBad ? "text-negative" : "text-faint")} />
      <span className="min-w-0 flex-1">
        <span className="break-words font-medium">{title}</span>
        <span
          className={cn(
            "block text-xs leading-5",
            isBad ? "whitespace-pre-line break-words text-negative" : "truncate text-muted",
          )}
        >
          {note}
        </span>
      </span>
      {(entry.type === "call" || entry.type === "tool") && (
        <span className="text-faint text-xs tabular-nums leading-5">{formatLatency(entry.tookMs)}</span>
      )}
      <ChevronRight
        className={cn(
          "mt-0.5 size-4 shrink-0 text-faint transition-transform group-open:rotate-90",
          shown.length === 0 && "invisible",
        )}
      />
    </>
  );
  if (shown.length === 0) return <div className="flex gap-2.5 px-4 py-2">{heading}</div>;
  return (
    <details className="group">
      <summary className="flex cursor-pointer list-none gap-2.5 px-4 py-2 -outline-offset-2 hover:bg-subtle/50">
        {heading}
      </summary>
      <div className="grid grid-cols-1 gap-2 px-4 pb-3 text-xs">
        {shown.map(([name, text]) => (
          <CodeBlock key={name} label={name}>
            {text}
          </CodeBlock>
        ))}
        {[...new Set(sources)].map((url) => (
          <SourceLink key={url} url={url} />
        ))}
      </div>
    </details>
  );
}

export function TranscriptCard({
  title,
  record: { entries, account, isIntact },
}: {
  title: string;
  record: PhaseRecord;
}): ReactNode {
  const { inputTokens, cachedTokens, outputTokens, reasoningTokens } = account;
  return (
    <Card aria-label={title}>
      <CardHeader title={title} description="Written by the desk as it happened, not by the model.">
        {isIntact === true && (
          <Badge icon={ShieldCheck} title={account.seal}>
            Sealed in the log
          </Badge>
        )}
        {isIntact === false && (
          <Badge tone="negative" icon={ShieldAlert}>
            Differs from its seal
          </Badge>
        )}
      </CardHeader>
      <Facts
        facts={{
          Guardrails: <GuardrailBadge outcome={account.guardrail} />,
          "Tokens in": `${formatNumber(inputTokens)} (${formatNumber(cachedTokens)} cached)`,
          "Tokens out": `${formatNumber(outputTokens)} (${formatNumber(reasoningTokens)} reasoning)`,
          Cost: costWords(account.dollars),
          Latency: formatLatency(account.latencyMs),
        }}
      />
      <ol>
        {entries.map((entry, place) => (
          <li key={place} className="border-t">
            <EntryRow entry={entry} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
