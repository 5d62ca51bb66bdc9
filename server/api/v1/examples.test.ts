import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeEvent } from "@/server/observability/graph/describe";
import { decisionHistory } from "@/server/observability/graph/history";
import { type TestDatabase, testDatabase } from "@/server/testing/database";
import { staffedDesk, whileRunning } from "@/server/testing/operators";
import { startApi } from "@/server/testing/outside";

let database: TestDatabase;
let api: Awaited<ReturnType<typeof startApi>>;

beforeAll(async () => {
  database = await testDatabase();
  api = await startApi(database.db);
});
afterAll(async () => {
  api.close();
  await database.drop();
});

async function tradesAtL2(program: string, ...args: string[]) {
  const desk = await staffedDesk(database.db);
  const { token, grant } = await api.join(desk);
  const env = { ...process.env, COUNTERSIGN_URL: api.url, COUNTERSIGN_TOKEN: token, no_proxy: "127.0.0.1" };
  const run = (...quantities: string[]) => promisify(execFile)(program, [...args, "AAA", ...quantities], { env });
  expect((await whileRunning(desk, run())).stdout).toBe("ext-quant is at Shadow\n");

  await grant(2);
  const trading = run("400", "10");
  const ordered = expect.poll(() => desk.desk.summary().orders.length, { timeout: 30_000 }).toBe(1);
  await whileRunning(desk, Promise.race([ordered.then(), trading]));
  await desk.step();
  const [, denied, , allowed, filled] = (await trading).stdout.split("\n");
  expect(denied).toMatch(/ deny .*order-size( |$)/);
  expect([allowed, filled]).toEqual([expect.stringMatching(/ allow$/), expect.stringMatching(/ filled$/)]);

  const { events } = await decisionHistory(database.db, filled.split(" ")[0]);
  expect(events.map((event) => describeEvent(event).title)).toContain("ext-quant forecasts 60%");
}

test.skipIf(spawnSync("python3", ["--version"]).status !== 0)(
  "the Python example trades (skipped without python3)",
  () => tradesAtL2("python3", "docs/examples/agent.py"),
);

test("the TypeScript example trades, through the official MCP client", () =>
  tradesAtL2(process.execPath, "--import", "tsx", "docs/examples/agent.ts"));

test("MCP lists the tools within a token's scopes, and words a refusal for the model", async () => {
  const { token } = await api.join(await staffedDesk(database.db), { scopes: ["forecast"] });
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/v1/mcp", api.url), { requestInit }));
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect([names.includes("forecast"), names.includes("submit_intent")]).toEqual([true, false]);
  expect((await client.callTool({ name: "get_standing" })).structuredContent).toMatchObject({ level: "Shadow" });
  const bad = await client.callTool({ name: "forecast", arguments: { symbol: "AAA", probability: 1.7 } });
  expect([bad.isError, Object.keys(JSON.parse(bad.content[0].text).fields)]).toEqual([true, ["probability"]]);
  expect((await client.callTool({ name: "submit_intent", arguments: {} })).content[0].text).toContain("trade scope");
  await client.close();
});
