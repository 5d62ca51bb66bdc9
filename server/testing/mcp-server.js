// A search service, as a real MCP server on standard input and output.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "web", version: "1.0.0" });
const saying = (text, isError = false) => ({ content: [{ type: "text", text }], isError });

server.registerTool("archive", { inputSchema: { query: z.string(), as_of: z.string() } }, ({ query, as_of: day }) =>
  query === "broken"
    ? saying(`The key ${process.env.SEARCH_KEY} is not valid`, true)
    : saying(`As of ${day}, from https://news.example.com/aardvark: ${process.env.ARTICLE}`),
);
server.registerTool("today", { inputSchema: { query: z.string() } }, () => saying("What happened later"));

await server.connect(new StdioServerTransport());
