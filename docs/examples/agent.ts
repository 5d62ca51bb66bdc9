// COUNTERSIGN_TOKEN=cs_... npx tsx agent.ts SYMBOL QUANTITY...
import { randomUUID } from "node:crypto";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

type Verdict = { id: string; verdict: string; objections: { id: string }[]; state: string; result: string | null };

const url = new URL("/api/v1/mcp", process.env.COUNTERSIGN_URL ?? "http://127.0.0.1:3000");
const headers = { authorization: `Bearer ${process.env.COUNTERSIGN_TOKEN}` };
const client = new Client({ name: "example", version: "1" });
await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));

async function call<Answer>(name: string, input: Record<string, unknown>): Promise<Answer> {
  const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(JSON.stringify(content));
  return structuredContent as Answer;
}

const [symbol, ...quantities] = process.argv.slice(2);
const me = await call<{ agent: string; level: string; date: string }>("register", { version: "1" });
console.log(me.agent, "is at", me.level);

// One forecast counts for each close. Under its key, a second run gets the first one's id.
const idempotencyKey = `${symbol}-${me.date}`;
const forecast = await call<{ id: string }>("forecast", { symbol, probability: 0.6, idempotencyKey });

for (const quantity of quantities) {
  const order = { symbol, side: "buy", quantity, confidence: 0.6, causedBy: [forecast.id] };
  let answer = await call<Verdict>("submit_intent", { ...order, idempotencyKey: randomUUID() });
  console.log(answer.id, answer.verdict, ...answer.objections.map(({ id }) => id));
  while (answer.state !== "closed") answer = await call("get_verdict", { intent: answer.id, wait: 30 });
  console.log(answer.id, answer.result);
}
await client.close();
