import { z } from "zod";
import { defineEvent } from "@/server/mesh/event";
import { amountSchema, sum } from "@/server/trading/money";
import { GUARDRAIL_OUTCOMES, MAX_ANSWERS } from "./guardrail";
import { type Entry, sealOf } from "./transcript";

/** A conversation in figures. `seal` is the hash of its transcript. */
const accountSchema = z.object({
  model: z.string(),
  transcript: z.string(),
  seal: z.string(),
  /** Null where it failed before the guardrail had its last word. */
  guardrail: z.enum(GUARDRAIL_OUTCOMES).nullable(),
  attempts: z.int(),
  calls: z.int(),
  toolCalls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cachedTokens: z.int(),
  reasoningTokens: z.int(),
  /** With the attempts that were rejected. Null where the model's price is unknown, or it reported no usage. */
  dollars: amountSchema.nullable(),
  latencyMs: z.int(),
});

export type Account = z.infer<typeof accountSchema>;

/** What a model answered follows from this event, so a decision's hashes cover all that the model saw and said. */
export const ModelConsulted = defineEvent({
  name: "usage.consulted",
  kind: "perception",
  domain: "usage",
  classification: "internal",
  schema: accountSchema.extend({ purpose: z.string() }),
});

export function modelOf(entries: readonly Entry[]): string {
  return entries.find((entry) => entry.type === "prompt")?.model ?? "";
}

export function accountOf(key: string, entries: readonly Entry[]): Account {
  const used = entries.flatMap((entry) => ("usage" in entry ? [entry.usage] : []));
  const checks = entries.filter((entry) => entry.type === "check");
  const passed = checks.at(-1)?.errors.length === 0;
  const prices = used.flatMap(({ dollars }) => dollars ?? []);
  const total = (count: `${"input" | "output" | "cached" | "reasoning"}Tokens`): number =>
    used.reduce((all, usage) => all + usage[count], 0);
  const verdict = checks.length === 1 ? "first_try" : "recovered";
  return {
    model: modelOf(entries),
    transcript: key,
    seal: sealOf(entries),
    guardrail: passed ? verdict : checks.length === MAX_ANSWERS ? "exhausted" : null,
    attempts: checks.length,
    calls: entries.filter(({ type }) => type === "call").length,
    toolCalls: entries.filter(({ type }) => type === "tool").length,
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    cachedTokens: total("cachedTokens"),
    reasoningTokens: total("reasoningTokens"),
    dollars: prices.length > 0 && prices.length === used.length ? sum(prices).toFixed() : null,
    latencyMs: entries.reduce((all, { tookMs }) => all + tookMs, 0),
  };
}
