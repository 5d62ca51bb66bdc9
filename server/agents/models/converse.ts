import { setTimeout as sleep } from "node:timers/promises";
import type { ModelMessage, ToolResultPart } from "ai";
import { z } from "zod";
import { messageOf } from "@/server/platform/errors";
import { MAX_ANSWERS } from "./guardrail";
import type { ModelRequest, Reply, Tool } from "./model";
import { readAnswer } from "./read-answer";
import type { ToolUse, Transcript } from "./transcript";

const MAX_RETRIES = 2;
const FIRST_BACKOFF_MS = 250;
const LONGEST_WAIT_MS = 120_000;
const TOOL_TIMEOUT_MS = 60_000;
const DEFAULT_TOOL_BUDGET = 24;
/** What servers answer to a structured-output mode that they lack. */
const FORMAT_REFUSALS = [400, 422, 501];

export interface Inquiry<Output> {
  /** The only model that may answer, where the record already names one. */
  model?: string;
  system: string;
  task: string;
  schema: z.ZodType<Output>;
  tools?: readonly Tool[];
  /** Tool calls over all attempts. */
  toolBudget?: number;
  /** What is wrong with a well-formed answer, given what the tools really returned. */
  check?(output: Output, used: readonly ToolUse[]): string[];
}

export type Conclusion<Output> = { output: Output } | { error: string };

class Conversation<Output> {
  private readonly used: ToolUse[] = [];

  constructor(
    private readonly inquiry: Inquiry<Output>,
    private readonly request: ModelRequest,
    private readonly transcript: Transcript,
    private readonly signal: AbortSignal,
  ) {}

  async conclude(): Promise<Conclusion<Output>> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.answer();
      if ("error" in reply) return reply;
      const read = readAnswer(reply.text, this.inquiry.schema);
      const { errors } = await this.transcript.once("check", () => ({
        errors: "errors" in read ? read.errors : (this.inquiry.check?.(read.output, this.used) ?? []),
      }));
      if (errors.length === 0 && "output" in read) return read;
      if (attempt === MAX_ANSWERS)
        return { error: `The guardrail rejected all ${MAX_ANSWERS} answers. The last: ${errors.join(" ")}` };
      const faults = errors.map((error) => `- ${error}`).join("\n");
      this.say({
        role: "user",
        content: `Your answer was rejected:\n${faults}\nCorrect it, and answer again in full.`,
      });
    }
  }

  /** Serves tool calls until the model answers in words. */
  private async answer(): Promise<Reply | { error: string }> {
    const { toolBudget = DEFAULT_TOOL_BUDGET } = this.inquiry;
    for (;;) {
      const reply = await this.call();
      if ("error" in reply) return reply;
      this.say(...reply.messages);
      if (reply.toolCalls.length === 0) return reply;
      if (this.used.length + reply.toolCalls.length > toolBudget)
        return { error: `The model was stopped at its budget of ${toolBudget} tool calls, with no answer` };
      const results: ToolResultPart[] = [];
      for (const call of reply.toolCalls) results.push(await this.serve(call));
      this.say({ role: "tool", content: results });
    }
  }

  private async call(): Promise<Reply | { error: string }> {
    const { request, transcript, signal } = this;
    for (let retries = 0; ;) {
      const reply = await transcript.call(request);
      if (!("error" in reply)) return reply;
      const waitMs = reply.waitMs ?? FIRST_BACKOFF_MS * 4 ** retries;
      if (request.format && FORMAT_REFUSALS.includes(reply.status ?? 0)) request.format = null;
      else if (!reply.passing || ++retries > MAX_RETRIES) return { error: reply.error };
      else if (waitMs > LONGEST_WAIT_MS)
        return { error: `${reply.error} (it asks for a wait of ${Math.round(waitMs / 1000)} s)` };
      else if (!transcript.hasMoreOnRecord) await sleep(waitMs, undefined, { signal });
    }
  }

  private async serve({ id, name, input }: Reply["toolCalls"][number]): Promise<ToolResultPart> {
    const use = await this.transcript.once("tool", async () => {
      try {
        const tool = this.inquiry.tools?.find((offered) => offered.name === name);
        if (!tool) throw new Error(`There is no tool named ${name}`);
        const signal = AbortSignal.any([this.signal, AbortSignal.timeout(TOOL_TIMEOUT_MS)]);
        const { result, sources = [] } = await tool.call(input, signal);
        return { name, input, result, error: null, sources };
      } catch (error) {
        this.signal.throwIfAborted();
        return { name, input, result: null, error: messageOf(error), sources: [] };
      }
    });
    this.used.push(use);
    const output: ToolResultPart["output"] =
      use.error === null ? { type: "json", value: use.result } : { type: "error-text", value: use.error };
    return { type: "tool-result", toolCallId: id, toolName: name, output };
  }

  private say(...messages: ModelMessage[]): void {
    this.request.messages.push(...messages);
  }
}

/** The tool loop and the guardrail. Given a full transcript, it comes to the same conclusion with no call at all. */
export async function converse<Output>(
  inquiry: Inquiry<Output>,
  model: string,
  transcript: Transcript,
  signal: AbortSignal,
): Promise<Conclusion<Output>> {
  const { $schema: _, ...format } = z.toJSONSchema(inquiry.schema, { io: "input" });
  const { system, task, tools } = await transcript.once("prompt", () => ({
    model,
    // The schema is also spelled out, for servers that ignore or refuse the structured-output mode.
    system: `${inquiry.system}\n\nAnswer with one JSON object that fits this schema:\n${JSON.stringify(format)}`,
    task: inquiry.task,
    tools: (inquiry.tools ?? []).map(({ name, description, parameters }) => ({ name, description, parameters })),
  }));
  const request: ModelRequest = { system, messages: [{ role: "user", content: task }], tools, format };
  return new Conversation(inquiry, request, transcript, signal).conclude();
}
