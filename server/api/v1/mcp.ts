import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from "@modelcontextprotocol/sdk/types.js";
import { type Caller, jsonSchemaOf, mayCall, type Operation, perform } from "./operation";
import { OPERATIONS } from "./operations";
import { failureOf, Refusal } from "./refusal";
import { jsonBodyOf } from "./rest";

function toolOf({ name, description, method, input, output }: Operation): Tool {
  const schemas = { inputSchema: jsonSchemaOf(input, "input"), outputSchema: jsonSchemaOf(output, "output") };
  return { name, description, ...schemas, annotations: { readOnlyHint: method === "GET" } } as Tool;
}

/** A refusal is the tool's result, so that a model can read it and correct its call. */
async function callTool(name: string, given: unknown, caller: Caller): Promise<CallToolResult> {
  try {
    const wanted = OPERATIONS.find((candidate) => candidate.name === name);
    if (!wanted) throw new Refusal(404, "There is no such tool.");
    const output = await perform(wanted, given, caller);
    return { content: [{ type: "text", text: JSON.stringify(output) }], structuredContent: output };
  } catch (thrown) {
    return { content: [{ type: "text", text: JSON.stringify(failureOf(thrown)) }], isError: true };
  }
}

/** It keeps no session: each request carries its token and gets a server of its own. */
export async function answerMcp(request: Request, { db, bearer }: Omit<Caller, "signal">): Promise<Response> {
  const parsedBody = await jsonBodyOf(request);
  // A batch would count once against the rate limit.
  if (Array.isArray(parsedBody)) throw new Refusal(400, "Send one message a request.");
  const server = new Server({ name: "countersign", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: OPERATIONS.filter((candidate) => mayCall(candidate, bearer)).map(toolOf),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) =>
    callTool(params.name, params.arguments ?? {}, { db, bearer, signal: request.signal }),
  );
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  try {
    return await transport.handleRequest(request, { parsedBody });
  } finally {
    await server.close();
  }
}
