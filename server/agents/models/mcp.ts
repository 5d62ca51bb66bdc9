import type { MCPClient } from "@ai-sdk/mcp";
import { z } from "zod";
import { messageOf } from "@/server/platform/errors";
import type { Day } from "@/server/trading/market/rows";
import { linksIn } from "./links";
import type { McpServers } from "./mcp-settings";
import type { Tool } from "./model";
import type { Toolbox } from "./port";

/** A tool with this parameter respects a replay's clock. The desk fills it in, and the model never sees it. */
const CLOCK_PARAMETER = "as_of";
const MAX_RESULT_LENGTH = 20_000;
const START_TIMEOUT_MS = 30_000;
const SECRET_NAME = /key|token|secret|pass|auth|credential/i;

const resultSchema = z.object({
  content: z.array(z.object({ text: z.string().optional() })).default([]),
  isError: z.boolean().optional(),
});

type Listing = Awaited<ReturnType<MCPClient["listTools"]>>;

interface Connection {
  listing: Listing;
  client: MCPClient;
}

async function connect(server: McpServers[string], closing: AbortSignal, onEnd: () => void): Promise<Connection> {
  const { createMCPClient } = await import("@ai-sdk/mcp");
  const { Experimental_StdioMCPTransport: Stdio } = await import("@ai-sdk/mcp/mcp-stdio");
  closing.throwIfAborted();
  // What a server prints could hold its key, so it goes to no log.
  const transport = new Stdio({ ...server, stderr: "ignore" });
  const close = (): void => void transport.close();
  closing.addEventListener("abort", close, { once: true });
  const patience = setTimeout(close, START_TIMEOUT_MS);
  try {
    const client = await createMCPClient({ transport });
    const tellClient = transport.onclose;
    transport.onclose = () => {
      closing.removeEventListener("abort", close);
      onEnd();
      tellClient?.();
    };
    return { client, listing: await client.listTools() };
  } catch (error) {
    closing.removeEventListener("abort", close);
    close();
    throw error;
  } finally {
    clearTimeout(patience);
  }
}

function toolsOf(server: string, { client, listing }: Connection, replayDay: Day | null): Tool[] {
  const callable = client.toolsFromDefinitions(listing);
  return listing.tools.flatMap(({ name, description = "", inputSchema }) => {
    const { [CLOCK_PARAMETER]: clock, ...properties } = inputSchema.properties ?? {};
    if (replayDay !== null && !clock) return [];
    const required = [inputSchema.required ?? []].flat().filter((key) => key !== CLOCK_PARAMETER);
    const call: Tool["call"] = async (input, abortSignal) => {
      const given = { ...(input as object), ...(replayDay !== null && { [CLOCK_PARAMETER]: replayDay }) };
      const answer = await callable[name]?.execute?.(given, {
        toolCallId: name,
        messages: [],
        context: {},
        abortSignal,
      });
      const { content, isError } = resultSchema.parse(answer);
      const text = content
        .flatMap((part) => part.text ?? [])
        .join("\n")
        .slice(0, MAX_RESULT_LENGTH);
      if (isError) throw new Error(text);
      const fetched = "url" in given && typeof given.url === "string" ? given.url : "";
      return { result: text, sources: linksIn(`${fetched} ${text}`).map((url) => ({ url })) };
    };
    const parameters = replayDay === null ? inputSchema : { ...inputSchema, properties, required };
    return { name: `${server}_${name}`.replace(/[^\w-]/g, "_").slice(0, 64), description, parameters, call };
  });
}

/** Each server starts when its tools are first wanted, and again if it has ended since. */
export function mcpToolbox(servers: McpServers, closing: AbortSignal): Toolbox {
  const connections = new Map<string, Promise<Connection>>();
  const variables = Object.values(servers).flatMap(({ env }) => Object.entries(env));

  async function toolsFrom(name: string, server: McpServers[string], replayDay: Day | null): Promise<Tool[]> {
    const forget = (): void => void connections.delete(name);
    const connection = connections.get(name) ?? connect(server, closing, forget);
    connections.set(name, connection);
    try {
      return toolsOf(name, await connection, replayDay);
    } catch (cause) {
      forget();
      throw new Error(`The MCP server ${name} did not start: ${messageOf(cause)}`, { cause });
    }
  }

  return {
    secrets: variables.flatMap(([name, value]) => (SECRET_NAME.test(name) ? value : [])),
    tools: async (replayDay) =>
      (await Promise.all(Object.entries(servers).map(([name, server]) => toolsFrom(name, server, replayDay)))).flat(),
  };
}
