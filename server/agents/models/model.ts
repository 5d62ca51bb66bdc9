import type { ModelMessage } from "ai";
import type { Json } from "@/server/platform/json";
import type { Amount } from "@/server/trading/money";

export type JsonSchema = Record<string, unknown>;

export interface ToolOffer {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface Source {
  url: string;
  title?: string;
}

export interface Tool extends ToolOffer {
  /** What it throws goes back to the model as the tool's error. */
  call(input: unknown, signal: AbortSignal): Promise<{ result: Json; sources?: Source[] }>;
}

/** Cached tokens are part of the input count, and reasoning tokens part of the output count. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cachedTokens: number;
  reasoningTokens: number;
  /** Null where the model's price is unknown. */
  dollars: Amount | null;
}

export interface ModelRequest {
  system: string;
  messages: ModelMessage[];
  tools: readonly ToolOffer[];
  /** Asks for the server's structured-output mode. */
  format: JsonSchema | null;
}

export interface Reply {
  text: string;
  reasoning: string;
  toolCalls: { id: string; name: string; input: Json }[];
  /** The reply as it goes back to the model with the next call. */
  messages: ModelMessage[];
  usage: Usage;
}

export interface Refusal {
  error: string;
  /** The HTTP status, if the server answered at all. */
  status: number | null;
  /** Whether the same call may succeed later, and how long the server said to wait. */
  passing: boolean;
  waitMs: number | null;
}
