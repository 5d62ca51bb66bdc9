import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { CountersignError } from "@/server/platform/errors";
import { parseInput } from "@/server/platform/parse";

const serverSchema = z.object({
  command: z.string("needs the command that starts the server").min(1),
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  disabled: z.boolean().optional(),
});

const fileSchema = z.object({
  mcpServers: z.record(
    z.string().regex(/^[\w-]{1,24}$/),
    serverSchema,
    "must name each server by up to 24 letters, digits, - and _",
  ),
});

export type McpServers = z.infer<typeof fileSchema>["mcpServers"];

function jsonIn(path: string): unknown {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the file, which holds keys.
    throw new CountersignError("invalid", `${path}: This is not valid JSON.`);
  }
}

/** The form that MCP servers' own instructions give. With no file there are no servers. */
export function readMcpServers(path: string): McpServers {
  if (!existsSync(path)) return {};
  const { mcpServers } = parseInput(fileSchema, jsonIn(path), (problem, field) => `${path}: ${field}: ${problem}.`);
  return Object.fromEntries(Object.entries(mcpServers).filter(([, { disabled }]) => !disabled));
}
