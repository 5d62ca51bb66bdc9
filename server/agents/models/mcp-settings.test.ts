import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "@/server/testing/audit";
import { readMcpServers } from "./mcp-settings";

function serversIn(mcpServers: object) {
  const path = join(scratchFolder(), "mcp.json");
  writeFileSync(path, JSON.stringify({ mcpServers }));
  return readMcpServers(path);
}

test("a server that the file disables is left out", () => {
  expect(Object.keys(serversIn({ on: { command: "a" }, off: { command: "b", disabled: true } }))).toEqual(["on"]);
});

test("a server with no command is refused by name", () => {
  expect(() => serversIn({ remote: { url: "https://example.com" } })).toThrow("remote.command: needs the command");
});
