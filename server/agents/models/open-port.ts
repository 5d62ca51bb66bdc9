import { join } from "node:path";
import type { Database } from "@/db/client";
import { settings } from "@/server/platform/settings";
import { connectModel } from "./connect";
import { mcpToolbox } from "./mcp";
import { readMcpServers } from "./mcp-settings";
import { type ModelPort, modelPort } from "./port";
import { modelSettings } from "./settings";
import { transcriptStore } from "./transcript-store";

/** A desk's way to the model of the settings, if one is set. Any MCP server that it starts ends with `closing`. */
export function openModelPort(db: Database, desk: number, closing: AbortSignal): ModelPort | undefined {
  const wanted = modelSettings();
  if (!wanted) return undefined;
  const toolbox = mcpToolbox(readMcpServers(join(settings().home, "mcp.json")), closing);
  return modelPort(connectModel(wanted), transcriptStore(db, desk), { ...wanted, toolbox });
}
