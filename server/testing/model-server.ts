import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { listenLocally } from "./listen";

export const MODEL_KEY = "sk-test-0123456789-never-recorded";

/** What the server does with one request. An object with none of these fields is the model's JSON answer. */
interface Move extends Record<string, unknown> {
  say?: string;
  tools?: [name: string, input: unknown][];
  /** It refuses, with these two. */
  status?: number;
  message?: string;
  headers?: Record<string, string>;
  hang?: boolean;
}

interface Heard {
  /** The whole request. */
  text: string;
  role: "researcher" | "decision maker" | "other";
  /** How many times the model has spoken in this conversation. */
  turn: number;
  tools: string[];
  asksFormat: boolean;
  key: string;
}

let callIds = 0;

function inOpenAiStyle(move: Move) {
  const calls = move.tools?.map(([name, input]) => ({
    id: `call_${++callIds}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const message = calls ? { content: null, tool_calls: calls } : { content: move.say ?? JSON.stringify(move) };
  return {
    id: "chat",
    created: 1,
    model: "mock",
    choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason: calls ? "tool_calls" : "stop" }],
    usage: {
      prompt_tokens: 1_000,
      completion_tokens: 100,
      total_tokens: 1_100,
      prompt_tokens_details: { cached_tokens: 200 },
      completion_tokens_details: { reasoning_tokens: 40 },
    },
  };
}

/** For a model with no structured-output mode, the SDK asks for the answer as a call to a tool named json. */
function inAnthropicStyle(move: Move, { tools }: Heard) {
  const calls = move.tools ?? (tools.includes("json") && !move.say ? [["json", move]] : undefined);
  return {
    id: "message",
    type: "message",
    role: "assistant",
    model: "mock",
    stop_reason: calls ? "tool_use" : "end_turn",
    content: calls?.map(([name, input]) => ({ type: "tool_use", id: `call_${++callIds}`, name, input })) ?? [
      { type: "text", text: move.say ?? JSON.stringify(move) },
    ],
    usage: { input_tokens: 800, cache_read_input_tokens: 200, output_tokens: 100 },
  };
}

/** A local server that speaks OpenAI's chat completions and Anthropic's messages. */
export async function modelServer(script: (heard: Heard, count: number) => Move | Promise<Move>, { delayMs = 0 } = {}) {
  const heard: Heard[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as { messages: { role: string }[]; tools?: never[] };
    const text = JSON.stringify(body);
    const asked: Heard = {
      text,
      role: (/You are the (researcher|decision maker)/.exec(text)?.[1] ?? "other") as Heard["role"],
      turn: body.messages.filter(({ role }) => role === "assistant").length,
      tools: (body.tools ?? []).map(
        (tool: { name?: string; function: { name: string } }) => tool.name ?? tool.function.name,
      ),
      asksFormat: "response_format" in body,
      key: String(request.headers["x-api-key"] ?? request.headers.authorization),
    };
    const move = await script(asked, heard.push(asked));
    if (move.hang) return;
    if (delayMs > 0) await sleep(delayMs);
    const failure = { type: "error", error: { type: "error", message: move.message } };
    const answer = request.url?.endsWith("/messages") ? inAnthropicStyle(move, asked) : inOpenAiStyle(move);
    response.writeHead(move.status ?? 200, { "content-type": "application/json", ...move.headers });
    response.end(JSON.stringify(move.status ? failure : answer));
  });
  const { url, close } = await listenLocally(server);
  return {
    heard,
    env: (model = "compatible:mock"): Record<string, string> => ({
      COUNTERSIGN_MODEL: model,
      COUNTERSIGN_MODEL_URL: `${url}/v1`,
      COUNTERSIGN_MODEL_KEY: MODEL_KEY,
      OPENAI_API_KEY: MODEL_KEY,
      ANTHROPIC_API_KEY: MODEL_KEY,
    }),
    close,
  };
}

export function research(candidate = {}) {
  const sound = {
    ticker: "AAA",
    company: "Aardvark Appliances",
    price: 200,
    thesis: "Cheap for its cash flow.",
    sources: [],
  };
  return { summary: "One name stands out.", candidates: [{ ...sound, ...candidate }] };
}

export function decision(choice = {}) {
  return {
    action: "BUY",
    ticker: "AAA",
    quantity: 20,
    confidence: 0.7,
    rationale: "It is worth more than its price.",
    portfolioContext: "There is cash to spare.",
    historicalContext: "No trades yet.",
    researchContext: "The only candidate.",
    ...choice,
  };
}

/** A sound answer on the first name whose price the task gives, so that it suits any market. */
export function firstName({ role, text }: Heard, changes = {}): Move {
  const task = JSON.parse(text).messages.find((message: { role: string }) => message.role === "user").content;
  const { ticker, company, price } = JSON.parse(/^prices: \n(.*)/m.exec(task)?.[1] ?? "{}");
  if (role === "researcher") return research({ ticker, company, price, ...changes });
  return decision({ ticker, quantity: 1, ...changes });
}
