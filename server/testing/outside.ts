import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import type { z } from "zod";
import type { Database } from "@/db/client";
import { SCOPE_NAMES } from "@/server/agents/outside/terms";
import { route } from "@/server/api/route";
import { answerMcp } from "@/server/api/v1/mcp";
import { MAX_AGENT_BODY_BYTES } from "@/server/api/v1/operation";
import { answerRest } from "@/server/api/v1/rest";
import { registerAgent, registrationSchema } from "@/server/orchestrator/outside/tokens";
import { listenLocally } from "./listen";
import { type staffedDesk, whileRunning } from "./operators";

type StaffedDesk = Awaited<ReturnType<typeof staffedDesk>>;

/** /api/v1 on a local port, without Next.js. */
export async function startApi(db: Database) {
  Object.assign(globalThis, { countersignDatabase: Promise.resolve(db) });
  const limits = { maxBodyBytes: MAX_AGENT_BODY_BYTES };
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === "GET" ? undefined : await text(request);
    const handle = route("token", request.url === "/api/v1/mcp" && method === "POST" ? answerMcp : answerRest, limits);
    const asked = new Request(url + request.url, { method, headers: headers as HeadersInit, body });
    const answer = await handle(asked, { params: Promise.resolve({}) });
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
  const { url, close } = await listenLocally(server);

  /** Registers an agent. Its desk takes in commands while one of its calls is under way. */
  async function join(desk: StaffedDesk, terms: Partial<z.input<typeof registrationSchema>> = {}) {
    const usual = { name: "quant", owner: "Research", version: "1", space: "portfolio", clearance: "confidential" };
    const wanted = registrationSchema.parse({ ...usual, scopes: SCOPE_NAMES, desk: desk.name, ...terms });
    const { agent, token } = await registerAgent(db, { id: "host", clearance: "restricted" }, wanted);
    await desk.settle();
    async function call(path: string, body?: unknown, headers = {}) {
      const init =
        body === undefined ? {} : { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body) };
      const asking = fetch(`${url}/api/v1${path}`, {
        ...init,
        headers: { authorization: `Bearer ${token}`, ...headers },
      });
      const response = await whileRunning(desk, asking);
      return { status: response.status, headers: response.headers, ...(await response.json()) };
    }
    let filed = 0;
    const buy = (quantity: number, more = {}) =>
      call("/intents", {
        symbol: "AAA",
        side: "buy",
        quantity,
        confidence: 0.8,
        idempotencyKey: `k${++filed}`,
        ...more,
      });
    const grant = (level: number) => desk.send({ do: "set-level", agent, level, granted: true, reason: "For a test" });
    return { agent, token, call, buy, grant };
  }
  return { url, join, close };
}
