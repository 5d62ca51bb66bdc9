import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { calcPrice } from "@pydantic/genai-prices";
import { APICallError, generateText, jsonSchema, type LanguageModel, type LanguageModelUsage, Output } from "ai";
import { messageOf } from "@/server/platform/errors";
import type { Json } from "@/server/platform/json";
import { decimal } from "@/server/trading/money";
import type { JsonSchema, ModelRequest, Refusal, Reply, Usage } from "./model";
import type { ModelSettings } from "./settings";

const MAX_ERROR_LENGTH = 500;
/** Strict mode refuses some of what JSON Schema allows, and every answer is validated here anyway. */
const LENIENT = { openai: { strictJsonSchema: false }, compatible: { strictJsonSchema: false } };

// The SDK prints its warnings on standard output, which is kept for a command's JSON.
globalThis.AI_SDK_LOG_WARNINGS = false;

function languageModel({ provider, name, url: baseURL, key: apiKey }: ModelSettings): LanguageModel {
  if (provider === "openai") return createOpenAI({ baseURL, apiKey }).chat(name);
  if (provider === "anthropic") return createAnthropic({ baseURL, apiKey })(name);
  return createOpenAICompatible({ name: provider, baseURL: baseURL ?? "", apiKey, supportsStructuredOutputs: true })(
    name,
  );
}

/** Asks for JSON but leaves the text unparsed, so that a bad answer can be recorded and corrected. */
function formatted(schema: JsonSchema): ReturnType<typeof Output.text> {
  return Object.assign(Output.text(), { responseFormat: Output.object({ schema: jsonSchema(schema) }).responseFormat });
}

function usageOf(used: LanguageModelUsage, { provider, name, url }: ModelSettings): Usage {
  const { inputTokens = 0, outputTokens = 0, inputTokenDetails, outputTokenDetails } = used;
  const { cacheReadTokens: cachedTokens = 0, cacheWriteTokens = 0 } = inputTokenDetails;
  const tokens = {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    cache_read_tokens: cachedTokens,
    cache_write_tokens: cacheWriteTokens,
  };
  const seller = provider === "compatible" ? { providerApiUrl: url } : { providerId: provider };
  const isCounted = used.inputTokens !== undefined && cachedTokens + cacheWriteTokens <= inputTokens;
  const price = isCounted ? calcPrice(tokens, name, seller) : null;
  const dollars = price && decimal(price.total_price).toDecimalPlaces(8).toFixed();
  return { inputTokens, outputTokens, cachedTokens, reasoningTokens: outputTokenDetails.reasoningTokens ?? 0, dollars };
}

/** Retry-After holds seconds or a date. */
function waitAskedFor(headers: Record<string, string> = {}): number | null {
  const after = headers["retry-after"] ?? "";
  const waits = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    Number(after || NaN) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? null : Math.max(0, wait);
}

function refusalOf(error: unknown, { key }: ModelSettings): Refusal {
  // The key goes first, or the cut could leave half of it.
  const cause = (key ? messageOf(error).replaceAll(key, "[hidden]") : messageOf(error)).slice(0, MAX_ERROR_LENGTH);
  if (!APICallError.isInstance(error)) return { error: cause, status: null, passing: false, waitMs: null };
  const { statusCode: status = null, isRetryable: passing, responseHeaders } = error;
  const what = status === null ? "could not be reached" : `answered ${status}`;
  return { error: `The model's server ${what}: ${cause}`, status, passing, waitMs: waitAskedFor(responseHeaders) };
}

/** One call, with no retry. It rejects only when the signal aborts. */
export async function callModel(
  settings: ModelSettings,
  { system, messages, tools, format }: ModelRequest,
  signal: AbortSignal,
): Promise<Reply | Refusal> {
  const deadline = AbortSignal.timeout(settings.timeoutMs);
  const offers = tools.map(({ name, description, parameters }) => [
    name,
    { description, inputSchema: jsonSchema(parameters) },
  ]);
  try {
    const result = await generateText({
      model: languageModel(settings),
      instructions: system,
      messages,
      tools: Object.fromEntries(offers),
      output: format ? formatted(format) : undefined,
      maxRetries: 0,
      providerOptions: LENIENT,
      abortSignal: AbortSignal.any([signal, deadline]),
    });
    return {
      text: result.text,
      reasoning: result.finalStep.reasoningText ?? "",
      toolCalls: result.toolCalls.map((call) => ({
        id: call.toolCallId,
        name: call.toolName,
        input: call.input as Json,
      })),
      messages: result.responseMessages.filter(({ role }) => role === "assistant"),
      usage: usageOf(result.usage, settings),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (!deadline.aborted) return refusalOf(error, settings);
    const late = `The model timed out: it gave no answer within ${settings.timeoutMs / 1000} s`;
    return { error: late, status: null, passing: false, waitMs: null };
  }
}
